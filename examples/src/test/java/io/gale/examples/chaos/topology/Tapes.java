package io.gale.examples.chaos.topology;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What one topology writes down.
 *
 * @param acked marks below which every number has been acked: the spout's durable state
 * @param failed each number whose tree failed or timed out
 * @param arrived each number that reached the sink, as often as it did
 */
public record Tapes(Tape acked, Tape failed, Tape arrived) implements Serializable {
    /** Makes the folder, and names the tapes in it. */
    public static Tapes in(Path folder) throws IOException {
        Files.createDirectories(folder);
        return new Tapes(
                new Tape(folder.resolve("acked").toString()),
                new Tape(folder.resolve("failed").toString()),
                new Tape(folder.resolve("arrived").toString()));
    }
}
