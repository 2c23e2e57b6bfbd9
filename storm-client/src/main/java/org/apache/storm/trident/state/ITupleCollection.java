package org.apache.storm.trident.state;

import java.util.Iterator;
import java.util.List;

/** A state that can list all that it holds. */
public interface ITupleCollection {
    /** Each entry, as its key's values and then its value. */
    Iterator<List<Object>> getTuples();
}
