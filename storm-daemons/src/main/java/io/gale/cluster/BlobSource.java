package io.gale.cluster;

import java.io.IOException;
import java.util.List;

/** Somewhere that blobs can be looked up and fetched. */
public interface BlobSource extends FileSource {
    /** Returns the latest versions of those of these blobs that exist. */
    List<BlobRecord> findBlobs(List<String> keys) throws IOException;
}
