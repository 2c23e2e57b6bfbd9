package io.gale.engine;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** A bolt that runs a script, and what it has seen. It declares the streams default and side, of one field. */
final class Step {
    interface Script {
        void run(Tuple input, OutputCollector out) throws Exception;
    }

    final Queue<Tuple> seen = new ConcurrentLinkedQueue<>();
    final AtomicInteger count = new AtomicInteger();
    final AtomicInteger ticks = new AtomicInteger();
    final Queue<String> calls = new ConcurrentLinkedQueue<>();
    volatile OutputCollector collector;
    volatile TopologyContext context;
    volatile Runnable onTick = () -> {};
    volatile Runnable onCleanup = () -> {};

    private final Script script;

    Step(Script script) {
        this.script = script;
    }

    static Step acking() {
        return new Step((input, out) -> out.ack(input));
    }

    static Step holding() {
        return new Step((input, out) -> {});
    }

    static Step relaying() {
        return new Step((input, out) -> {
            out.emit(input, new Values(input.getValue(0)));
            out.ack(input);
        });
    }

    List<Integer> numbers() {
        return seen.stream().map(tuple -> tuple.getInteger(0)).toList();
    }

    BaseRichBolt bolt() {
        return new Bolt(new Shared<>(this));
    }

    private static final class Bolt extends BaseRichBolt {
        private static final long serialVersionUID = 1;

        private final Shared<Step> shared;
        private transient Step step;
        private transient OutputCollector out;
        private int task;

        Bolt(Shared<Step> shared) {
            this.shared = shared;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            step = shared.get();
            out = collector;
            task = context.getThisTaskId();
            step.collector = collector;
            step.context = context;
            step.calls.add("prepare " + task);
        }

        @Override
        public void execute(Tuple input) {
            if (TupleUtils.isTick(input)) {
                step.ticks.incrementAndGet();
                step.onTick.run();
                return;
            }
            step.seen.add(input);
            step.count.incrementAndGet();
            try {
                step.script.run(input, out);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void cleanup() {
            step.calls.add("cleanup " + task);
            step.onCleanup.run();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
            declarer.declareStream("side", new Fields("n"));
        }
    }
}
