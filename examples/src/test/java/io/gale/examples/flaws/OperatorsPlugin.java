package io.gale.examples.flaws;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.nimbus.ITopologyActionNotifierPlugin;

/** Named in storm.yaml, and so loaded by Nimbus from the jar that also holds {@link Bait}. It notes a system property. */
public final class OperatorsPlugin implements ITopologyActionNotifierPlugin {
    static final String NOTE = "daemon-note";

    @Override
    public void prepare(Map<String, Object> conf) {
        try {
            Files.writeString(Path.of(NOTE), System.getProperty(Bait.PROPERTY));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void notify(String topologyName, String action) {}

    @Override
    public void cleanup() {}
}
