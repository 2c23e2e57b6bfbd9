package org.apache.storm.blobstore;

import java.io.IOException;
import java.io.OutputStream;

/** Writes a blob, which appears whole when this is closed. */
public abstract class AtomicOutputStream extends OutputStream {
    /** Ends the upload and leaves the blob as it was. Closing the stream afterwards does nothing. */
    public abstract void cancel() throws IOException;
}
