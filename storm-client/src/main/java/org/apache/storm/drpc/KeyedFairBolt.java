package org.apache.storm.drpc;

import io.gale.drpc.FairQueue;
import io.gale.task.Drainable;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.storm.coordination.CoordinatedBolt.FinishedCallback;
import org.apache.storm.coordination.CoordinatedBolt.TimeoutCallback;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Runs a bolt so that a large request does not hold up small ones: it takes turns between the values of field 0, and
 * keeps the order within each. The bolt runs on a thread of its own. When 32,768 inputs wait, backpressure sets in.
 */
public class KeyedFairBolt implements IRichBolt, FinishedCallback, TimeoutCallback {
    private static final long serialVersionUID = 6871962764189410012L;
    private static final int CAPACITY = 32_768;
    private static final long STOP_MILLIS = 1000;

    private final IRichBolt delegate;

    private transient FairQueue<Tuple> queue;
    private transient Thread runner;

    /** The inputs that are queued or being executed. */
    private transient AtomicInteger unfinished;

    /** Keeps {@code finishedId} from running beside {@code execute}. Fair, or a busy runner would keep it. */
    private transient Lock turn;

    private transient volatile @Nullable Throwable crash;
    private transient volatile boolean stopping;

    /** Wraps a bolt that acks for itself. */
    public KeyedFairBolt(IRichBolt delegate) {
        this.delegate = delegate;
    }

    /** Wraps a basic bolt. */
    public KeyedFairBolt(IBasicBolt delegate) {
        this(new BasicBoltExecutor(delegate));
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        delegate.prepare(conf, context, collector);
        queue = new FairQueue<>(CAPACITY);
        unfinished = new AtomicInteger();
        if (collector instanceof Drainable engine) {
            engine.drainWhile(() -> crash == null && unfinished.get() > 0);
        }
        turn = new ReentrantLock(true);
        runner = new Thread(this::run, Thread.currentThread().getName() + "-fair");
        runner.setDaemon(true);
        runner.start();
    }

    @Override
    public void execute(Tuple input) {
        try {
            if (crash == null) {
                unfinished.incrementAndGet();
                queue.put(input.getValue(0), input);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (crash != null) {
            throw new IllegalStateException("The bolt inside KeyedFairBolt threw " + crash, crash);
        }
    }

    @Override
    public void finishedId(Object id) {
        if (delegate instanceof FinishedCallback callback) {
            inTurn(() -> callback.finishedId(id));
        }
    }

    @Override
    public void timeoutId(Object id) {
        if (delegate instanceof TimeoutCallback callback) {
            callback.timeoutId(id);
        }
    }

    @Override
    public void cleanup() {
        stopping = true;
        runner.interrupt();
        try {
            runner.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        delegate.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        delegate.declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return delegate.getComponentConfiguration();
    }

    /** A crash ends a real worker from this thread. In a local cluster it surfaces at the next input. */
    private void run() {
        try {
            while (!stopping) {
                Tuple input = queue.take();
                inTurn(() -> delegate.execute(input));
                unfinished.decrementAndGet();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!stopping) {
                crash = e;
                queue.clear();
                throw new IllegalStateException("The bolt inside KeyedFairBolt threw " + e, e);
            }
        }
    }

    private void inTurn(Runnable call) {
        turn.lock();
        try {
            call.run();
        } finally {
            turn.unlock();
        }
    }
}
