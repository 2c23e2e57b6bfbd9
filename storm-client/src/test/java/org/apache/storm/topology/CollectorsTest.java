package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import org.apache.storm.lambda.LambdaBiConsumerBolt;
import org.apache.storm.lambda.SerializableBiConsumer;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class CollectorsTest {
    private final RecordingCollector recorder = new RecordingCollector();
    private final Tuple input = RecordingCollector.tuple("in");

    @Test
    void aBasicBoltAnchorsThenAcks() {
        execute((tuple, out) -> {
            out.emit(new Values(1));
            out.emitDirect(7, "aimed", new Values(2));
        });
        assertThat(recorder.events)
                .containsExactly("emit default [1] anchors [[in]]", "to 7 aimed [2] anchors [[in]]", "ack [in]");
    }

    @Test
    void aFailedExceptionFailsTheInputAndOnlyAReportedOneIsReported() {
        execute((tuple, out) -> {
            throw new FailedException("quiet");
        });
        execute((tuple, out) -> {
            throw new ReportedFailedException("loud");
        });
        assertThat(recorder.events).containsExactly("fail [in]", "error loud", "fail [in]");
    }

    @Test
    void anyOtherExceptionEscapesWithTheInputUnsettled() {
        assertThatIllegalStateException()
                .isThrownBy(() -> execute((tuple, out) -> {
                    throw new IllegalStateException();
                }));
        assertThat(recorder.events).isEmpty();
    }

    @Test
    void shortFormsUseTheDefaultStream() {
        OutputCollector bolt = new OutputCollector(recorder);
        bolt.emit(new Values(1));
        bolt.emit(List.of(input, input), new Values(2));
        bolt.emitDirect(7, input, new Values(3));
        SpoutOutputCollector spout = new SpoutOutputCollector(recorder);
        spout.emit(new Values(4), "id");
        spout.emitDirect(7, new Values(5));

        assertThat(recorder.events)
                .containsExactly(
                        "emit default [1] anchors []",
                        "emit default [2] anchors [[in], [in]]",
                        "to 7 default [3] anchors [[in]]",
                        "emit default [4] id id",
                        "to 7 default [5] id null");
    }

    private void execute(SerializableBiConsumer<Tuple, BasicOutputCollector> body) {
        BasicBoltExecutor executor = new BasicBoltExecutor(new LambdaBiConsumerBolt(body, new String[] {"n"}));
        executor.prepare(Map.of(), null, new OutputCollector(recorder));
        executor.execute(input);
    }
}
