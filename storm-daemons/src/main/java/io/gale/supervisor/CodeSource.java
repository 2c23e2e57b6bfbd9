package io.gale.supervisor;

import io.gale.cluster.Submission;
import java.util.concurrent.CompletableFuture;

/** Where a slot gets the files of the topology that it is to launch. The supervisor's thread calls it. */
interface CodeSource {
    /** Makes sure of a topology's files, fetching those that are missing or torn. */
    CompletableFuture<CodeCache.Code> fetch(Submission submission);

    /** Has the next fetch check a topology's files again. */
    void distrust(String topologyId);
}
