package io.gale.cluster;

import java.io.IOException;

/** A supervisor's way to the leading Nimbus. Each method may be in use on a different thread. */
public interface NimbusLink extends BlobSource {
    /** Delivers a report. */
    void report(SupervisorReport report) throws IOException;

    /** Returns a supervisor's orders as soon as they differ from the version that it knows, or after some seconds. */
    Orders awaitOrders(String supervisorId, String knownVersion) throws IOException;
}
