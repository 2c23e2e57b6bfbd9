package io.gale.window.bolt;

import io.gale.task.Subtrees;
import io.gale.task.TaskTimer;
import io.gale.window.Pane;
import io.gale.window.Stamped;
import io.gale.window.WindowListener;
import java.util.Map;
import java.util.function.Function;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IWindowedBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** One task of a windowed bolt, whose inputs stay unacked for as long as they are in a window. */
public final class WindowedTask {
    private final IWindowedBolt bolt;
    private final WindowSettings settings;
    private final TopologyContext context;
    private final OutputCollector output;
    private final WindowCollector collector;
    private final Settlement settlement;
    private final Windowing<Tuple> windowing;

    /** Checks the bolt's settings. The caller prepares the bolt with {@link #collector()}, then calls {@link #start()}. */
    public WindowedTask(IWindowedBolt bolt, Map<String, Object> conf, TopologyContext context, OutputCollector output) {
        this.bolt = bolt;
        this.context = context;
        this.output = output;
        settings = new WindowSettings(conf, bolt.getTimestampExtractor());
        settings.checkRoomForPendingTuples();
        collector = new WindowCollector(output);
        settlement = new Settlement(output, collector, Subtrees.of(context).orElse(null), null);
        windowing = Windowing.of(settings, context, output, new Listener());
    }

    /** The collector for the bolt. */
    public OutputCollector collector() {
        return collector;
    }

    /** Sets the timers going. */
    public void start() {
        TaskTimer timer = TaskTimer.of(context);
        windowing.start(timer);
        Renewals.start(settings, windowing.windows(), Function.identity(), context, output, timer);
    }

    /** Takes an input. A tick is not data, and enters no window. */
    public void add(Tuple input) {
        if (!TupleUtils.isTick(input)) {
            windowing.add(input, input);
        }
    }

    private final class Listener implements WindowListener<Tuple> {
        @Override
        public void entered(Stamped<Tuple> entry) {
            settlement.entered(entry.element());
        }

        @Override
        public void fired(Pane<Tuple> window) {
            settlement.execute(window, bolt::execute);
        }

        @Override
        public void released(Stamped<Tuple> entry) {
            settlement.released(entry.element());
        }
    }
}
