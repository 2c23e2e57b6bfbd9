package io.gale.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class UplinkTest {
    /** An idle worker sends statistics only now and then, and each sample of its metrics only once. */
    @Test
    void metricsThatComeWithoutStatisticsAreNews() {
        SupervisorInfo info = new SupervisorInfo("s", "host", List.of(1), "{}", 400, 4096, 0, "");
        WorkerStatus status = new WorkerStatus(0, 0, null);
        try (Uplink uplink = new Uplink(null, info, orders -> {})) {
            uplink.queue(new WorkerReport("t", 1, status, null, List.of(), null));
            assertThat(uplink.hasNews()).isFalse();

            uplink.queue(new WorkerReport("t", 1, status, null, List.of(), ByteBuffer.allocate(1)));
            assertThat(uplink.hasNews()).isTrue();
        }
    }
}
