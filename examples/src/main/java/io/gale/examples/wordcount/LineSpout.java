package io.gale.examples.wordcount;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * Emits every line with a message id. When all are acked, every word has been counted, and it says so on {@link #END}.
 *
 * <p>A line that fails may have been counted in part, so a replay could not give exact counts. The run ends instead.
 */
final class LineSpout extends BaseRichSpout {
    static final String END = "end";

    private enum Stage {
        READING,
        AWAITING_ACKS,
        OVER
    }

    private final List<String> files;
    private final Results results;

    private transient SpoutOutputCollector collector;
    private transient Lines lines;
    private Stage stage = Stage.READING;
    private long emitted;
    private long acked;
    private long startNanos;
    private long countingNanos;

    LineSpout(List<String> files, Results results) {
        this.files = List.copyOf(files);
        this.results = results;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        lines = new Lines(files);
        startNanos = System.nanoTime();
        if (!results.begin()) {
            giveUp("A worker was restarted, so the counts would not be exact.");
        }
    }

    @Override
    public void nextTuple() {
        if (stage == Stage.READING) {
            emitLine();
        } else if (stage == Stage.AWAITING_ACKS && acked == emitted) {
            stage = Stage.OVER;
            countingNanos = System.nanoTime() - startNanos;
            collector.emit(END, new Values(), END);
        }
    }

    private void emitLine() {
        try {
            String line = lines.next();
            if (line == null) {
                stage = Stage.AWAITING_ACKS;
                lines.close();
            } else {
                collector.emit(new Values(line), ++emitted);
            }
        } catch (IOException e) {
            giveUp(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void ack(Object id) {
        if (END.equals(id)) {
            results.finish(countingNanos);
        } else {
            acked++;
        }
    }

    @Override
    public void fail(Object id) {
        if (stage != Stage.OVER || END.equals(id)) {
            giveUp("A line was not acked, so the counts would not be exact.");
        }
    }

    private void giveUp(String reason) {
        stage = Stage.OVER;
        results.fail(reason);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("line"));
        declarer.declareStream(END, new Fields());
    }
}
