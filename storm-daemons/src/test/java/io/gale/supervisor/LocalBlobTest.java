package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.blob.BlobUse;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.Draft;
import io.gale.cluster.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalBlobTest {
    @Test
    void aWorkerGetsABlobThatIsNamedLikeADraft(@TempDir Path topology) throws IOException {
        String name = "model" + Draft.SUFFIX;
        byte[] content = "weights".getBytes(UTF_8);
        Path link = Files.createDirectory(topology.resolve("blobs")).resolve(name);

        new LocalBlob(new BlobUse(name, name, false, false), topology.resolve("blob-0"), link)
                .install(
                        new BlobRecord(name, 1, StoredFile.of(content), "", 1),
                        (sha256, offset) -> ByteBuffer.wrap(content));

        assertThat(TopologyBlobs.linksIn(topology)).containsExactly(link);
        assertThat(link).hasContent("weights");
    }
}
