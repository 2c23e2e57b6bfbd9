package io.gale.ui.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** Ids by which a live update knows an element again. They hold none of the user's text. */
public final class ElementIds {
    private ElementIds() {}

    public static String of(String kind, String key) {
        return kind + "-"
                + Long.toHexString(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getMostSignificantBits());
    }
}
