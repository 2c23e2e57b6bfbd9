package io.gale.engine.stats;

import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import org.apache.storm.generated.GlobalStreamId;

/** All that one executor measures. The hot thread only counts; figures are put together by whoever asks. */
public final class Meters {
    private final long instance = ThreadLocalRandom.current().nextLong();
    private final long startNanos = System.nanoTime();
    private final TimeSheet timeSheet = new TimeSheet();
    private final Latencies execute = new Latencies();
    private final Latencies process = new Latencies();
    private final Latencies complete = new Latencies();
    private final Map<String, OutputMeter> outputs = new ConcurrentHashMap<>();
    private final Map<GlobalStreamId, InputMeter> inputs = new ConcurrentHashMap<>();

    public TimeSheet timeSheet() {
        return timeSheet;
    }

    /** The meter of an output stream, made on first use. */
    public OutputMeter output(String stream) {
        return outputs.computeIfAbsent(stream, unused -> new OutputMeter(complete));
    }

    /** The meter of an input stream, made on first use. */
    public InputMeter input(String component, String stream) {
        return inputs.computeIfAbsent(
                new GlobalStreamId(component, stream), unused -> new InputMeter(execute, process));
    }

    /** Shows each output stream's meter, by the stream's id. */
    public void forEachOutput(BiConsumer<String, OutputMeter> action) {
        outputs.forEach(action);
    }

    /** Reads the meters, beside the gauges that the executor keeps itself. */
    public ExecutorStatistics read(
            TaskRange tasks,
            String component,
            Kind kind,
            long queued,
            long queueLimit,
            long pending,
            Optional<Stuck> stuck) {
        Map<String, Output> sent = new HashMap<>();
        outputs.forEach((stream, meter) -> sent.put(stream, meter.read()));
        Map<GlobalStreamId, Input> taken = new HashMap<>();
        inputs.forEach((stream, meter) -> taken.put(stream, meter.read()));
        return new ExecutorStatistics(
                tasks,
                component,
                kind,
                instance,
                System.nanoTime() - startNanos,
                sent,
                taken,
                execute.copy(),
                process.copy(),
                complete.copy(),
                timeSheet.busyNanos(),
                timeSheet.heldBackNanos(),
                queued,
                queueLimit,
                pending,
                stuck);
    }
}
