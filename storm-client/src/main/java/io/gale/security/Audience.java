package io.gale.security;

/** Whom a port lets through the TLS handshake. */
public enum Audience {
    /** Those who have the cluster's key. */
    MEMBERS,
    /** Members, and applications with a DRPC caller's credential. */
    CALLERS,
    /** Anyone. The port then asks for a token. */
    WEB
}
