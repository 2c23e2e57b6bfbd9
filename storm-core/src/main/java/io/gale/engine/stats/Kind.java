package io.gale.engine.stats;

/** What an executor runs. */
public enum Kind {
    SPOUT,
    BOLT,
    ACKER
}
