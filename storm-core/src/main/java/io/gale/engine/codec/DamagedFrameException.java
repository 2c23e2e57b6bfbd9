package io.gale.engine.codec;

/** A peer has sent bytes that no worker of this topology writes. */
public final class DamagedFrameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedFrameException(String flaw) {
        super("A frame from another worker is damaged: " + flaw);
    }
}
