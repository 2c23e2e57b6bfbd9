package io.gale.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.StatisticsWindow;
import io.gale.generated.WorkerRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.thrift.protocol.TCompactProtocol;
import org.junit.jupiter.api.Test;

/** Whatever is in a worker's report, Nimbus goes on answering. */
class ReportFuzzTest {
    private final Rig rig = new Rig(null);

    @Test
    void aRecordThatIsDamagedInsideItsChecksumStopsNoAnswer() throws IOException, TException {
        byte[] sound = new TSerializer(new TCompactProtocol.Factory()).serialize(soundRecord());
        Random random = new Random(1);
        for (int round = 0; round < 1500; round++) {
            byte[] damaged = sound.clone();
            random.ints(1 + random.nextInt(2), 0, damaged.length).forEach(at -> damaged[at] = (byte) random.nextInt());
            assertNimbusAnswersAfter(ByteBuffer.wrap(lastReportOf(damaged)));
        }
    }

    @Test
    void aRowThatClaimsToStartFarOutIsNotFilledIn() throws IOException {
        WorkerRecord record = soundRecord();
        record.get_executors()
                .get(1)
                .get_windows()
                .values()
                .forEach(tally -> tally.get_execute().set_start(2_000_000_000));

        assertNimbusAnswersAfter(ByteBuffer.wrap(Report.write(1, 1, true, record)));

        assertThat(rig.executed(StatisticsWindow.ALL_TIME)).isPositive();
    }

    private WorkerRecord soundRecord() throws IOException {
        Rig.Worker worker = rig.startWorker(1);
        worker.start("spout", 1, 1);
        worker.start("bolt", 2, 3);
        rig.runSeconds(15);
        return Report.read(worker.lastReport).open();
    }

    private void assertNimbusAnswersAfter(ByteBuffer report) {
        Rig.Worker worker = rig.workers.get(0);
        rig.restartNimbus();
        rig.nimbus.accept(Rig.ID, worker.address, worker.lastReport);
        rig.nimbus.accept(Rig.ID, worker.address, report);

        assertThat(rig.describe(StatisticsWindow.ALL_TIME).get_components()).hasSize(2);
        rig.nimbus.retain(Map.of(Rig.ID, Set.of(worker.address)));
        assertThat(rig.nimbus.executorStats(rig.outline())).hasSizeLessThanOrEqualTo(2);
    }

    private static byte[] lastReportOf(byte[] record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] header = new byte[2 + 2 * Long.BYTES];
        ByteBuffer.wrap(header).put((byte) 1).putLong(1).putLong(1).put((byte) 1);
        bytes.write(header);
        try (OutputStream body = new DeflaterOutputStream(bytes)) {
            body.write(record);
        }
        return bytes.toByteArray();
    }
}
