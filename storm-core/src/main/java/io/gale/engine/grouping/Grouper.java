package io.gale.engine.grouping;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the tasks of one subscriber for one stream. Each sending executor has its own, under its outbox's lock. */
public interface Grouper {
    /** Adds the receivers of a tuple. Its values come both as the list that was emitted and as a copy. */
    void choose(int sender, @Nullable Object[] values, List<Object> emitted, Targets targets);
}
