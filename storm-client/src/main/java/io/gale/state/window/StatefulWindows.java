package io.gale.state.window;

import static java.util.Objects.requireNonNull;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.state.StateCodec;
import io.gale.task.Subtrees;
import io.gale.task.TaskTimer;
import io.gale.window.Pane;
import io.gale.window.Stamped;
import io.gale.window.WindowListener;
import io.gale.window.bolt.Renewals;
import io.gale.window.bolt.Settlement;
import io.gale.window.bolt.WindowCollector;
import io.gale.window.bolt.WindowSettings;
import io.gale.window.bolt.Windowing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.storm.Config;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IStatefulWindowedBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * The windows of one task of a stateful bolt. Their contents are checkpointed, so a recovery restores them exactly.
 *
 * <p>Persistent windows ack an input at once and hold a copy. The others hold the input itself and anchor to it, so
 * after a recovery it is replayed, and is then known by its message id.
 */
public final class StatefulWindows {
    private final IStatefulWindowedBolt<?> bolt;
    private final TopologyContext context;
    private final OutputCollector output;
    private final WindowCollector collector;
    private final WindowSettings settings;
    private final StateCodec codec;
    private final Duration replayTime;

    /** Null if the windows are persistent. */
    private final @Nullable String idField;

    private final UnackedOutput unacked = new UnackedOutput(this::outputFailed);
    private @Nullable Life life;
    private boolean warnedOfSize;

    /** Checks the bolt's settings. The caller prepares the bolt with {@link #collector()}. */
    public StatefulWindows(
            IStatefulWindowedBolt<?> bolt, Map<String, Object> conf, TopologyContext context, OutputCollector output) {
        this.bolt = bolt;
        this.context = context;
        this.output = output;
        collector = new WindowCollector(output);
        settings = new WindowSettings(conf, bolt.getTimestampExtractor());
        codec = new StateCodec(conf, context);
        replayTime = Duration.ofSeconds(2L * new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS));
        if (bolt.isPersistent()) {
            idField = null;
        } else {
            settings.checkRoomForPendingTuples();
            idField = new Settings(conf)
                    .optionalText(Config.TOPOLOGY_BOLTS_MESSAGE_ID_FIELD_NAME)
                    .orElseThrow(() -> new ConfigException("The stateful windowed bolt '" + context.getThisComponentId()
                            + "' needs a message id field. Call withMessageIdField or withPersistence on it."));
        }
    }

    /** The collector for the bolt. */
    public OutputCollector collector() {
        return collector;
    }

    /** Drops the windows that there are, and takes up those of the state. */
    public void restore(KeyValueState<String, String> state) {
        life = null;
        collector.anchorTo(List.of());
        Life next = new Life(new WindowStore(state, codec));
        life = next;
        unacked.rolledBack();
        next.start();
    }

    /** Takes an input. A tick is not data, and enters no window. */
    public void add(Tuple input) {
        if (TupleUtils.isTick(input)) {
            return;
        }
        if (life == null) {
            output.fail(input); // A restore has failed, and is being tried again.
        } else {
            life.add(input);
        }
    }

    /** Writes what has changed into the state. */
    public void save() {
        requireNonNull(life).save();
        unacked.saved();
    }

    /** Hears that what was saved last is being committed. */
    public void commit() {
        unacked.committed();
    }

    private void outputFailed(List<Tuple> inputs) {
        if (life != null && life.replays != null) {
            life.replays.outputFailed(inputs);
        }
    }

    /** Storm would leave the rest in the state's store, so the bolt's author may have sized the heap for that. */
    private void warnOfSize(long held) {
        if (!warnedOfSize && bolt.isPersistent() && held > bolt.maxEventsInMemory()) {
            warnedOfSize = true;
            output.reportError(new IllegalStateException("The window of '" + context.getThisComponentId()
                    + "' holds over " + bolt.maxEventsInMemory() + " tuples, its maxEventsInMemory. Gale keeps them all"
                    + " in memory, so give the workers the heap for that, or the bolt more tasks."));
        }
    }

    /** The windows from one restore to the next. Watermarks begin anew with each, since inputs will be replayed. */
    private final class Life implements WindowListener<Tuple>, TaskTimer {
        private final TaskTimer timer = TaskTimer.of(context);
        private final Settlement settlement =
                new Settlement(output, collector, Subtrees.of(context).orElse(null), idField == null ? null : unacked);
        private final WindowStore store;
        private final Windowing<Tuple> windowing;
        private final @Nullable Replays replays;

        Life(WindowStore store) {
            this.store = store;
            windowing = Windowing.of(settings, context, output, this);
            store.load().ifPresent(windowing.windows()::restore);
            replays = idField == null
                    ? null
                    : new Replays(idField, store, windowing.windows().held(), replayTime);
        }

        void start() {
            windowing.windows().held().forEach(entry -> windowing.recall(entry.element(), entry.time()));
            schedule(0, () -> windowing.start(this)); // A window may be due, and is not to fire within a checkpoint.
            if (replays != null) {
                Renewals.start(settings, windowing.windows(), Function.identity(), context, output, this);
            }
        }

        void add(Tuple input) {
            if (replays == null) {
                if (windowing.add(input, copyInNoTree(input))) {
                    output.ack(input);
                }
            } else if (replays.isReplay(input)) {
                output.ack(input);
            } else {
                windowing.add(input, input);
            }
        }

        void save() {
            warnOfSize(windowing.windows().held().count());
            store.save(windowing.windows());
            if (replays != null) {
                replays.save();
            }
        }

        @Override
        public void entered(Stamped<Tuple> entry) {
            store.entered(entry);
            settlement.entered(entry.element());
        }

        @Override
        public void fired(Pane<Tuple> window) {
            settlement.execute(window, bolt::execute);
        }

        @Override
        public void released(Stamped<Tuple> entry) {
            store.released(entry);
            if (replays != null) {
                replays.released(entry.element());
                settlement.released(entry.element());
            }
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // The jobs of an earlier life end with it.
        public void schedule(long delayMillis, Runnable job) {
            timer.schedule(delayMillis, () -> {
                if (life == this) {
                    job.run();
                }
            });
        }

        @Override
        public boolean isTopologyActive() {
            return timer.isTopologyActive();
        }

        private Tuple copyInNoTree(Tuple input) {
            return new TupleImpl(
                    context,
                    input.getValues(),
                    input.getSourceComponent(),
                    input.getSourceTask(),
                    input.getSourceStreamId());
        }
    }
}
