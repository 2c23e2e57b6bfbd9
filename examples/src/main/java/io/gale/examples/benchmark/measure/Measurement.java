package io.gale.examples.benchmark.measure;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Loads a running topology and takes its figures. Throws if the topology's result is wrong. */
public interface Measurement {
    List<Figure> take(Run run, Plan plan) throws Exception;

    /** How long each part lasts, and where to tell of progress. */
    record Plan(Duration warmUp, Duration measure, Duration soak, Consumer<String> progress) {}
}
