package io.gale.nimbus;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.storm.generated.BeginDownloadResult;
import org.apache.storm.thrift.TException;

/** Blobs on their way out to clients. Each download keeps its version's file for as long as it lasts. Thread-safe. */
final class Downloads {
    /** A client has no call by which to give one up, so the oldest makes way. */
    private static final int MAX_DOWNLOADS = 1_000;

    private static final Duration LONGEST_BREAK = Duration.ofMinutes(10);

    private final Leadership leadership;
    private final FileStore files;
    private final Replication replication;
    private final Map<String, Download> bySession = new ConcurrentHashMap<>();

    private record Download(StoredFile file, long offset, long touchedAtNanos) {}

    Downloads(Leadership leadership, FileStore files, Replication replication) {
        this.leadership = leadership;
        this.files = files;
        this.replication = replication;
    }

    BeginDownloadResult begin(String key) throws IOException, TException {
        if (bySession.size() >= MAX_DOWNLOADS) {
            bySession.entrySet().stream()
                    .min(Comparator.comparingLong(entry -> entry.getValue().touchedAtNanos()))
                    .ifPresent(oldest -> bySession.remove(oldest.getKey()));
        }
        String session = UUID.randomUUID().toString();
        BlobRecord blob = leadership.ask(leader -> {
            BlobRecord found = leader.blobs().get(key);
            // On the leader's thread, so that no sweep comes between.
            bySession.put(session, new Download(found.file(), 0, System.nanoTime()));
            return found;
        });
        // Clients are given no digest, so they could not tell a damaged copy.
        files.inspect(blob.file());
        replication.require(blob.file());
        BeginDownloadResult result = new BeginDownloadResult(blob.version(), session);
        result.set_data_size(blob.file().size());
        return result;
    }

    ByteBuffer nextChunk(String session) throws IOException {
        Download download = bySession.get(session);
        if (download == null) {
            throw new IOException("The download has expired, or Nimbus was restarted. Begin it again");
        }
        StoredFile file = download.file();
        if (download.offset() >= file.size()) {
            bySession.remove(session);
            return ByteBuffer.allocate(0);
        }
        ByteBuffer chunk = files.read(file.sha256(), download.offset());
        bySession.put(session, new Download(file, download.offset() + chunk.remaining(), System.nanoTime()));
        return chunk;
    }

    /** Returns the files that are still being read, and ends the downloads that broke off. */
    Stream<StoredFile> filesInUse() {
        bySession
                .values()
                .removeIf(download -> System.nanoTime() - download.touchedAtNanos() > LONGEST_BREAK.toNanos());
        return bySession.values().stream()
                .filter(download -> download.offset() < download.file().size())
                .map(Download::file);
    }
}
