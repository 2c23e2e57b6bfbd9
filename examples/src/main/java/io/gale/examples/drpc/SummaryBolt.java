package io.gale.examples.drpc;

import java.util.Map;
import org.apache.storm.coordination.BatchOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBatchBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** A batch bolt that emits one (id, summary) for each request, when it has seen all of the request's tuples. */
abstract class SummaryBolt extends BaseBatchBolt<Object> {
    private transient BatchOutputCollector collector;
    private transient Object id;

    abstract Object summary();

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, BatchOutputCollector collector, Object id) {
        this.collector = collector;
        this.id = id;
    }

    @Override
    public void finishBatch() {
        collector.emit(new Values(id, summary()));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id", "summary"));
    }
}
