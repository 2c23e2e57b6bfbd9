package io.gale.security;

/** What the bearer of a token may do over HTTP. */
public enum Role {
    /** Everything that the UI, its API and DRPC offer. */
    OPERATOR,
    /** Reads the UI, its API and the metrics, and changes nothing. */
    VIEWER,
    /** Calls DRPC functions. */
    CALLER
}
