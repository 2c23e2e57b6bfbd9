package io.gale.trident.progress;

import org.jspecify.annotations.Nullable;

/**
 * Sets or removes one node. Parents are made as needed.
 *
 * @param content null to remove the node
 * @param likelyExists a guess, which saves a look first if it is right
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Change(String path, byte @Nullable [] content, boolean likelyExists) {
    static Change remove(String path) {
        return new Change(path, null, true);
    }
}
