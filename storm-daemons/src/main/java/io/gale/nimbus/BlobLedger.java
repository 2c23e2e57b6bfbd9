package io.gale.nimbus;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.Office;
import io.gale.cluster.Records;
import io.gale.cluster.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.generated.KeyNotFoundException;

/** The blobs' records. A change is stored first, and only then seen here. */
final class BlobLedger {
    private final Office office;
    private final NavigableMap<String, BlobRecord> blobs = new TreeMap<>();

    BlobLedger(Office office) throws IOException {
        this.office = office;
        blobs.putAll(office.readAll(Office.Shelf.BLOBS, BlobRecord.class));
    }

    Optional<BlobRecord> find(String key) {
        return Optional.ofNullable(blobs.get(key));
    }

    BlobRecord get(String key) throws KeyNotFoundException {
        return find(key).orElseThrow(() -> new KeyNotFoundException("There is no blob with the key '" + key + "'."));
    }

    /** Returns the next keys in order. */
    List<String> keysAfter(String key, int most) {
        return blobs.tailMap(key, false).keySet().stream().limit(most).toList();
    }

    Stream<StoredFile> files() {
        return blobs.values().stream().map(BlobRecord::file);
    }

    void store(BlobRecord blob) throws IOException {
        office.put(Office.Shelf.BLOBS, blob.key(), Records.write(blob));
        blobs.put(blob.key(), blob);
    }

    void remove(String key) throws IOException {
        office.delete(Office.Shelf.BLOBS, key);
        blobs.remove(key);
    }
}
