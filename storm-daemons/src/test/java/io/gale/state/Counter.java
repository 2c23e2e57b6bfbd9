package io.gale.state;

import io.gale.generated.Control;
import io.gale.state.durable.StateClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Counts each number, in maps that it changes in place. */
final class Counter extends BaseStatefulBolt<KeyValueState<Long, Map<Long, Integer>>> {
    private static final long serialVersionUID = 1;

    private transient Feed feed;
    private transient int task;
    private transient StateClient nimbus;
    private transient OutputCollector collector;
    private transient KeyValueState<Long, Map<Long, Integer>> state;
    private transient Map<Long, Integer> prepared;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        feed = Feed.of(conf);
        task = context.getThisTaskId();
        nimbus = new StateClient(context);
    }

    @Override
    public void initState(KeyValueState<Long, Map<Long, Integer>> state) {
        this.state = state;
        feed.committed.put(task, copy());
        feed.notes.add("init");
    }

    @Override
    public void execute(Tuple input) {
        long number = input.getLong(0);
        if (state.get(number % 8) == null) {
            state.put(number % 8, new HashMap<>());
        }
        state.get(number % 8).merge(number, 1, Integer::sum);
        feed.mayFail("execute " + number);
        if (feed.faults.remove("unanchored")) {
            collector.emit(new Values(number));
        }
        collector.emit(input, new Values(number));
        collector.ack(input);
        feed.notes.add("execute " + number);
    }

    @Override
    public void prePrepare(long txid) {
        prepared = copy();
        if (!prepared.isEmpty()) {
            feed.mayFail("prePrepare");
            if (feed.faults.remove("new leader")) {
                callOffCheckpoint();
            }
        }
        feed.notes.add("prepare " + txid);
    }

    @Override
    public void preCommit(long txid) {
        if (!prepared.isEmpty()) {
            feed.mayFail("preCommit");
        }
        feed.committed.put(task, prepared);
        feed.notes.add("commit " + txid);
    }

    @Override
    public void preRollback() {
        feed.notes.add("rollback");
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("n"));
    }

    /** Has Nimbus forget the open checkpoint, as a new leader does. */
    private void callOffCheckpoint() {
        try {
            nimbus.run(Control.Iface::recoverCheckpoints);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<Long, Integer> copy() {
        Map<Long, Integer> all = new HashMap<>();
        state.forEach(entry -> all.putAll(entry.getValue()));
        return all;
    }
}
