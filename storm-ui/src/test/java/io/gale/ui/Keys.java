package io.gale.ui;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.KeyMaker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;

/** Two keys for all tests, since each takes a second to make. */
final class Keys {
    static final Key FIRST = make("localhost", "127.0.0.1", "first.example");
    static final Key SECOND = make("localhost", "127.0.0.1", "*.second.example");

    private Keys() {}

    static Path write(Path file, KeyFile content) throws IOException {
        // A temporary file is its owner's alone.
        Path draft = Files.createTempFile(file.getParent(), "key", "");
        return Files.move(Files.writeString(draft, content.toJson()), file, ATOMIC_MOVE);
    }

    static Certificate certificate(String base64) throws GeneralSecurityException {
        return CertificateFactory.getInstance("X.509")
                .generateCertificate(
                        new ByteArrayInputStream(Base64.getDecoder().decode(base64)));
    }

    private static Key make(String... hosts) {
        try {
            return KeyMaker.make(List.of(hosts));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
