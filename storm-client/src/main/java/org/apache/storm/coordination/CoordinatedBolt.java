package org.apache.storm.coordination;

import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import io.gale.drpc.FailsWithReason;
import io.gale.task.Drainable;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the bolt that it wraps when a task has processed every tuple of a batch. Field 0 of a tuple is its batch's id.
 *
 * <p>When a task finishes a batch, it tells each task after it how many tuples it sent it, on the direct stream {@link
 * org.apache.storm.Constants#COORDINATED_STREAM_ID}. A batch is finished once these reports are in from all sources
 * and the bolt has acked that many tuples. With no sources, acking an input finishes its batch.
 *
 * <p>Failing an input fails its batch, here and in every task after this one. The wrapped bolt may use its collector
 * from any thread.
 */
public class CoordinatedBolt implements IRichBolt {
    public static final Logger LOG = LoggerFactory.getLogger(CoordinatedBolt.class);
    private static final long serialVersionUID = -3246126254252628644L;

    private final IRichBolt delegate;
    private final Map<String, SourceArgs> sourceArgs;
    private final @Nullable IdStreamSpec idStreamSpec;

    private transient Coordinator coordinator;

    /** Wraps a bolt that starts batches: each of its inputs is one. */
    public CoordinatedBolt(IRichBolt delegate) {
        this(delegate, null, null);
    }

    /** Wraps a bolt with one coordinated source. */
    public CoordinatedBolt(
            IRichBolt delegate, String sourceComponent, SourceArgs sourceArgs, @Nullable IdStreamSpec idStreamSpec) {
        this(delegate, Map.of(sourceComponent, sourceArgs), idStreamSpec);
    }

    /**
     * Wraps a bolt with any number of coordinated sources. Subscribe to the coordination stream of each, with a direct
     * grouping.
     *
     * @param sourceArgs how many tasks report, by component id
     * @param idStreamSpec if given, only the task that gets a batch's id on this stream finishes the batch
     */
    public CoordinatedBolt(
            IRichBolt delegate, @Nullable Map<String, SourceArgs> sourceArgs, @Nullable IdStreamSpec idStreamSpec) {
        this.delegate = delegate;
        this.sourceArgs = sourceArgs == null ? new HashMap<>() : new HashMap<>(sourceArgs);
        this.idStreamSpec = idStreamSpec;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        coordinator =
                new Coordinator(delegate, BatchShape.of(context, sourceArgs, idStreamSpec), conf, context, collector);
        delegate.prepare(conf, context, new DelegatesCollector(collector));
    }

    @Override
    public void execute(Tuple input) {
        coordinator.receive(input);
    }

    @Override
    public void cleanup() {
        coordinator.close();
        delegate.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        delegate.declareOutputFields(declarer);
        declarer.declareStream(COORDINATED_STREAM_ID, true, new Fields("id", "count"));
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return delegate.getComponentConfiguration();
    }

    /** Implemented by a wrapped bolt that acts at the end of a batch. */
    public interface FinishedCallback {
        /** Called once for a batch that has not failed. What it emits still belongs to the batch. */
        void finishedId(Object id);
    }

    /** Implemented by a wrapped bolt that keeps state for each batch. */
    public interface TimeoutCallback {
        /** Called, on any thread, for a batch that this task will never finish, as when it failed or timed out. */
        void timeoutId(Object id);
    }

    /** How many tasks of a source take part in each batch. */
    public static class SourceArgs implements Serializable {
        private static final long serialVersionUID = 6352497005393522614L;

        /** True for one task, false for all. */
        public boolean singleCount;

        protected SourceArgs(boolean singleCount) {
            this.singleCount = singleCount;
        }

        /** For a source that starts batches, or that has an id stream. */
        public static SourceArgs single() {
            return new SourceArgs(true);
        }

        /** For any other source. */
        public static SourceArgs all() {
            return new SourceArgs(false);
        }

        @Override
        public String toString() {
            return singleCount ? "single" : "all";
        }
    }

    /** A stream with one tuple for each batch, which picks the task that finishes it. */
    public static class IdStreamSpec implements Serializable {
        private static final long serialVersionUID = 710806735531356592L;

        private final GlobalStreamId id;

        protected IdStreamSpec(String component, String stream) {
            this.id = new GlobalStreamId(component, stream);
        }

        /** Names the stream. Subscribe to it with the same grouping as to the batch's tuples. */
        public static IdStreamSpec makeDetectSpec(String component, String stream) {
            return new IdStreamSpec(component, stream);
        }

        /** Returns the stream. */
        public GlobalStreamId getGlobalStreamId() {
            return id;
        }
    }

    /** How far one task is with its input for one batch. */
    public static class TrackingInfo {
        /** Reports that have arrived. */
        int reports;

        /** The tuples that those reports announce, less those that have arrived. */
        int missing;

        /** Tuples that the wrapped bolt has neither acked nor failed yet. */
        int inProgress;

        @Override
        public String toString() {
            return reports + " reports, " + missing + " tuples missing, " + inProgress + " in progress";
        }
    }

    /** Counts what the wrapped bolt emits, acks and fails. */
    public class CoordinatedOutputCollector implements IOutputCollector {
        private final IOutputCollector out;

        /** Takes the task's own collector. */
        public CoordinatedOutputCollector(IOutputCollector out) {
            this.out = out;
        }

        @Override
        public List<Integer> emit(String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
            List<Integer> tasks = out.emit(streamId, anchors, tuple);
            coordinator.emitted(tuple, tasks);
            return tasks;
        }

        @Override
        public void emitDirect(int taskId, String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
            out.emitDirect(taskId, streamId, anchors, tuple);
            coordinator.emitted(tuple, List.of(taskId));
        }

        @Override
        public void ack(Tuple input) {
            coordinator.ack(input);
        }

        @Override
        public void fail(Tuple input) {
            coordinator.fail(input, null);
        }

        @Override
        public void resetTimeout(Tuple input) {
            coordinator.keepAlive(input);
            out.resetTimeout(input);
        }

        @Override
        public void flush() {
            out.flush();
        }

        @Override
        public void reportError(Throwable error) {
            out.reportError(error);
        }
    }

    private final class DelegatesCollector extends OutputCollector implements FailsWithReason, Drainable {
        private final OutputCollector tasksOwn;

        DelegatesCollector(OutputCollector tasksOwn) {
            super(new CoordinatedOutputCollector(tasksOwn));
            this.tasksOwn = tasksOwn;
        }

        @Override
        public void drainWhile(BooleanSupplier hasWork) {
            if (tasksOwn instanceof Drainable engine) {
                engine.drainWhile(hasWork);
            }
        }

        @Override
        public void fail(Tuple input, @Nullable String reason) {
            coordinator.fail(input, reason);
        }
    }
}
