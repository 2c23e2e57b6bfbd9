package io.gale.trident.progress;

import io.gale.format.NewerFormatException;

/** Stops a topology whose stored progress makes no sense, since starting again from batch 1 would count everything twice. */
public final class UnreadableProgressException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreadableProgressException(String path, String problem) {
        super("Trident's progress cannot be read at " + path + " under transactional.zookeeper.root: " + problem
                + ". Repair that node. To start again from batch 1, give the stream a new name and an empty state.");
    }

    UnreadableProgressException(String path, int laterFormat) {
        super(NewerFormatException.describe(
                "Trident's progress at " + path + " under transactional.zookeeper.root",
                laterFormat,
                Documents.FORMAT));
    }
}
