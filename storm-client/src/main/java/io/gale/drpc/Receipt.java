package io.gale.drpc;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Learns, once and on any thread, whether an outcome reached its server. */
public interface Receipt {
    /** The trouble is null if the server has confirmed the outcome. */
    void accept(@Nullable IOException trouble);
}
