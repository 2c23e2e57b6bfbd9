package io.gale.drpc.server;

import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.KeyMaker;
import io.gale.security.Keyring;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Two keys for all tests, since making one takes a second. */
final class Keys {
    static final Key OURS = make();
    static final Key OTHER = make();

    private Keys() {}

    /** Writes or replaces a key file, and returns its keyring with that content in force. */
    static Keyring save(Path file, KeyFile content) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(file.getParent(), "draft", ".key"), content.toJson());
        Keyring keyring = Keyring.at(Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
        keyring.refresh();
        return keyring;
    }

    private static Key make() {
        try {
            return KeyMaker.make(List.of("localhost"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
