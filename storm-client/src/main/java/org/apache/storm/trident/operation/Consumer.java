package org.apache.storm.trident.operation;

import java.io.Serializable;
import org.apache.storm.trident.tuple.TridentTuple;

/** Looks at tuples as they pass. */
public interface Consumer extends Serializable {
    /** Sees one tuple. */
    void accept(TridentTuple input);
}
