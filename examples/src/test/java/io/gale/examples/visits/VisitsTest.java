package io.gale.examples.visits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.TestCluster;
import java.util.List;
import org.apache.storm.LocalCluster;
import org.junit.jupiter.api.Test;

class VisitsTest {
    @Test
    void countsVisitsAndAcksThemAtCheckpoints() throws Exception {
        try (LocalCluster cluster = new LocalCluster()) {
            VisitsTopology.main(new String[0]);

            await().atMost(TestCluster.PATIENCE)
                    .until(() -> cluster.getTopologyInfoByName("visits").get_executors().stream()
                            .filter(executor -> executor.get_component_id().equals("visits") && executor.is_set_stats())
                            .map(executor -> executor.get_stats()
                                    .get_specific()
                                    .get_spout()
                                    .get_acked()
                                    .get(":all-time"))
                            .anyMatch(acked -> acked.getOrDefault("default", 0L) > 0));
            assertThat(cluster.getTopologyInfoByName("visits").get_errors().values())
                    .allMatch(List::isEmpty);
        }
    }
}
