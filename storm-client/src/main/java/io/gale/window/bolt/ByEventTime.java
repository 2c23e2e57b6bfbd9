package io.gale.window.bolt;

import io.gale.task.TaskTimer;
import io.gale.window.EventTimeWindows;
import io.gale.window.Watermarks;
import io.gale.window.WindowListener;
import io.gale.window.Windows;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.apache.storm.windowing.TimestampExtractor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drives windows by the timestamps of every upstream task, and deals with late tuples. */
final class ByEventTime<T> implements Windowing<T> {
    private static final Logger LOG = LoggerFactory.getLogger(ByEventTime.class);
    /** A stream whose senders are the tasks from {@code firstTask} on. */
    private record Source(Watermarks.Input input, int firstTask) {}

    private final WindowSettings settings;
    private final TimestampExtractor extractor;
    private final TopologyContext context;
    private final OutputCollector collector;
    private final EventTimeWindows<T> windows;
    private final Watermarks watermarks;
    private final @Nullable String lateStream;
    private final Map<String, Map<String, Source>> sourcesByComponentAndStream = new HashMap<>();

    private long droppedSinceBeat;
    private boolean lossReported;

    ByEventTime(
            WindowSettings settings,
            TimestampExtractor extractor,
            TopologyContext context,
            OutputCollector collector,
            WindowListener<T> listener) {
        this.settings = settings;
        this.extractor = extractor;
        this.context = context;
        this.collector = collector;
        windows = new EventTimeWindows<>(settings.shape(), listener);
        watermarks = settings.newWatermarks();
        lateStream = settings.lateStream().orElse(null);
        if (lateStream != null && !context.getThisStreams().contains(lateStream)) {
            throw new IllegalArgumentException(
                    "The late tuple stream '" + lateStream + "' of '" + context.getThisComponentId()
                            + "' is not declared. Name it with withLateTupleStream on the bolt.");
        }
        context.getThisSources().keySet().forEach(this::listenTo);
    }

    private void listenTo(GlobalStreamId id) {
        List<Integer> tasks = context.getComponentTasks(id.get_componentId());
        if (!tasks.isEmpty()
                && !id.get_streamId().equals(CheckpointSpout.CHECKPOINT_STREAM_ID)
                && !Utils.isSystemId(id.get_streamId())) {
            sourcesByComponentAndStream
                    .computeIfAbsent(id.get_componentId(), component -> new HashMap<>())
                    .put(id.get_streamId(), new Source(watermarks.addInput(tasks.size()), Collections.min(tasks)));
        }
    }

    @Override
    public void start(TaskTimer timer) {
        timer.repeat(settings.watermarkIntervalMillis(), () -> beat(timer.isTopologyActive()));
    }

    @Override
    public boolean add(Tuple input, T element) {
        long time = extractor.extractTimestamp(input);
        Source source = observe(input, time);
        if (windows.add(element, time)) {
            return true;
        }
        if (lateStream != null) {
            collector.emit(lateStream, input, LateTuple.of(input));
        } else {
            drop(input, source != null && source.input().isPassedOver());
        }
        collector.ack(input);
        return false;
    }

    @Override
    public void recall(Tuple restored, long time) {
        // A provider's state outlives its topology, whose successor may number its tasks otherwise.
        if (restored.getSourceComponent().equals(context.getComponentId(restored.getSourceTask()))) {
            observe(restored, time);
        }
    }

    private @Nullable Source observe(Tuple input, long time) {
        Source source = sourcesByComponentAndStream
                .getOrDefault(input.getSourceComponent(), Map.of())
                .get(input.getSourceStreamId());
        if (source != null) {
            source.input().observe(input.getSourceTask() - source.firstTask(), time);
        }
        return source;
    }

    private void drop(Tuple input, boolean passedOver) {
        droppedSinceBeat++;
        if (passedOver && !lossReported) {
            lossReported = true;
            collector.reportError(new IllegalStateException("Stream '" + input.getSourceStreamId() + "' of '"
                    + input.getSourceComponent()
                    + "' was silent for so long that windows closed without it, and now its late tuples are dropped."
                    + " Keep them with withLateTupleStream, or wait longer with " + WindowSettings.IDLE_STREAM_SECS
                    + "."));
        }
    }

    /** While spouts may not emit, their silence says nothing about them. */
    private void beat(boolean silenceCounts) {
        if (droppedSinceBeat > 0) {
            LOG.warn(
                    "Task {} of '{}' dropped {} late tuples; its watermark is {}",
                    context.getThisTaskId(),
                    context.getThisComponentId(),
                    droppedSinceBeat,
                    windows.watermark());
        }
        droppedSinceBeat = 0;
        lossReported = false;
        if (silenceCounts) {
            watermarks.beat();
        }
        watermarks.watermark().ifPresent(windows::advance);
        if (silenceCounts && watermarks.isSilent()) {
            windows.closeAtWatermark();
        }
    }

    @Override
    public Windows<T> windows() {
        return windows;
    }
}
