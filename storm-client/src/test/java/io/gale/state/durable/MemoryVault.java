package io.gale.state.durable;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Keeps segments as the bytes that Nimbus would be sent. Its test plays the checkpoint spout. */
final class MemoryVault implements Vault {
    List<byte[]> files = List.of();
    long version;
    long bytesWritten;
    boolean down;
    private @Nullable List<byte[]> staged;

    @Override
    public Contents read() throws IOException {
        List<Segment> segments = new ArrayList<>();
        for (byte[] file : files) {
            segments.add(Segment.read(new ByteArrayInputStream(file)));
        }
        return new Contents(version, segments);
    }

    @Override
    public void write(long basis, int kept, Segment segment, OptionalLong checkpoint) throws IOException {
        if (down) {
            throw new IOException("No Nimbus leads");
        }
        assertThat(basis).isEqualTo(version);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        segment.write(file);
        bytesWritten += file.size();
        staged = new ArrayList<>(files.subList(0, kept));
        staged.add(file.toByteArray());
        if (checkpoint.isEmpty()) {
            publish();
        }
    }

    void publish() {
        if (staged != null) {
            files = staged;
            version++;
        }
        callOff();
    }

    void callOff() {
        staged = null;
    }

    long bytesStored() {
        return files.stream().mapToLong(file -> file.length).sum();
    }
}
