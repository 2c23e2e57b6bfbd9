package org.apache.storm.multilang;

import org.jspecify.annotations.Nullable;

/** A command on its way to a spout's child. */
public class SpoutMsg {
    private @Nullable String command;
    private @Nullable Object id;

    /** One of {@code next}, {@code ack}, {@code fail}, {@code activate} and {@code deactivate}. */
    public @Nullable String getCommand() {
        return command;
    }

    public void setCommand(@Nullable String command) {
        this.command = command;
    }

    /** The message id of an ack or a fail; otherwise an empty text. */
    public @Nullable Object getId() {
        return id;
    }

    public void setId(@Nullable Object id) {
        this.id = id;
    }
}
