package io.gale.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Somewhere that stored files can be fetched from. */
public interface FileSource {
    /** Returns some of a file's bytes from an offset on, or none at its end. */
    ByteBuffer read(String sha256, long offset) throws IOException;

    /** Copies a file. The target appears only when it is complete, verified and synced. */
    default void fetch(StoredFile file, Path target) throws IOException {
        try (Draft draft = Draft.in(requireNonNull(target.getParent()))) {
            while (draft.size() < file.size()) {
                ByteBuffer chunk = read(file.sha256(), draft.size());
                if (!chunk.hasRemaining()) {
                    break;
                }
                draft.append(chunk);
            }
            if (!draft.finish().equals(file)) {
                throw new IOException("Nimbus's copy of the file " + file.sha256() + " is damaged");
            }
            draft.moveTo(target);
        }
    }
}
