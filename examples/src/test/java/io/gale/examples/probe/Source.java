package io.gale.examples.probe;

import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** Emits the numbers from 1, at most 500 a second, and replays those that fail. */
final class Source extends BaseRichSpout {
    private final String folder;
    private final long count;
    private transient SpoutOutputCollector collector;
    private long last;

    Source(String folder, long count) {
        this.folder = folder;
        this.count = count;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        Journal.write(folder, "source", ProcessHandle.current().pid());
    }

    @Override
    public void nextTuple() {
        if (last < count) {
            last++;
            collector.emit(new Values(last), last);
            Utils.sleep(2);
        }
    }

    @Override
    public void ack(Object number) {
        Journal.write(folder, "acked", number);
    }

    @Override
    public void fail(Object number) {
        collector.emit(new Values(number), number);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("number"));
    }
}
