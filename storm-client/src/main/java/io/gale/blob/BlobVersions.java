package io.gale.blob;

import io.gale.config.Settings;
import io.gale.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The version of each blob that a worker sees, by key: a live view of the file that its supervisor keeps. */
public final class BlobVersions extends AbstractMap<String, Long> {
    private final Path file;

    /** The view for the topology whose {@code resources} folder this is. */
    public BlobVersions(Path resources) {
        file = fileBeside(resources);
    }

    /** Returns where the versions are, as a JSON object. A topology without blobs has no such file. */
    public static Path fileBeside(Path resources) {
        return resources.resolveSibling("blob-versions.json");
    }

    @Override
    public Set<Map.Entry<String, Long>> entrySet() {
        try {
            Map<String, Object> versions = Json.parseObject(Files.readString(file));
            return versions.keySet().stream()
                    .map(key -> Map.entry(key, new Settings(versions).longValue(key)))
                    .collect(Collectors.toUnmodifiableSet());
        } catch (NoSuchFileException e) {
            return Set.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
