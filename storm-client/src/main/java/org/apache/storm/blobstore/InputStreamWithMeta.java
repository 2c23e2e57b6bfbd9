package org.apache.storm.blobstore;

import java.io.IOException;
import java.io.InputStream;

/** Reads one version of a blob, whatever updates come meanwhile. */
@SuppressWarnings("InputStreamSlowMultibyteRead") // Subclasses do the reading.
public abstract class InputStreamWithMeta extends InputStream {
    /** Returns the version, which grows with every update. */
    public abstract long getVersion() throws IOException;

    /** Returns the length in bytes. */
    public abstract long getFileLength() throws IOException;
}
