package io.gale.zookeeper;

import static io.gale.cluster.Waits.await;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.Office;
import java.util.Objects;

/** A candidate that only notes whether it leads. */
final class Hopeful implements ClusterStore.Candidate {
    volatile Office office;

    @Override
    public void elected(Office won) {
        office = won;
    }

    @Override
    public void deposed() {
        office = null;
    }

    Office awaitOffice() {
        return await().until(() -> office, Objects::nonNull);
    }
}
