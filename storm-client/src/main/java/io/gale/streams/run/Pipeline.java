package io.gale.streams.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** All steps of one bolt, with the streams that lead into and out of them. */
public final class Pipeline implements Serializable {
    private static final long serialVersionUID = 1L;

    private record Entry(Form form, Step first) implements Serializable {}

    private final List<String> timeFields;
    private final Map<String, Map<String, Entry>> entriesByComponentAndStream = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Exit> exits = new ArrayList<>();

    /** Whatever it emits ends in these fields, so that event times reach the windows further down. */
    public Pipeline(List<String> timeFields) {
        this.timeFields = List.copyOf(timeFields);
    }

    /** The step whose results are the values of a stream that the bolt subscribes to. */
    public Step entry(String component, String stream, Form form) {
        return entriesByComponentAndStream
                .computeIfAbsent(component, unused -> new HashMap<>())
                .computeIfAbsent(stream, unused -> new Entry(form, new Steps.Pass()))
                .first();
    }

    /** Adds a step. The steps that lead to it must have been added before. */
    public void add(Step step) {
        steps.add(step);
    }

    /** A step that emits its values on a new stream. */
    public Step exit(String stream, Form form) {
        Exit exit = new Exit(stream, form);
        exits.add(exit);
        return exit;
    }

    void declareExits(OutputFieldsDeclarer declarer) {
        for (Exit exit : exits) {
            declarer.declareStream(
                    exit.stream,
                    new Fields(Stream.concat(exit.form.fields().stream(), timeFields.stream())
                            .toList()));
        }
    }

    Surroundings surroundings(OutputCollector collector) {
        return new Surroundings(collector, timeFields);
    }

    /** Runs one input through the steps, with what they emit anchored to it. */
    void runAlone(Tuple input, Surroundings task) {
        if (!TupleUtils.isTick(input)) {
            task.anchor = input;
            task.takeTimesFrom(input);
            run(input, task);
        }
    }

    void run(Tuple input, Surroundings task) {
        Entry entry = Objects.requireNonNull(entriesByComponentAndStream
                .getOrDefault(input.getSourceComponent(), Map.of())
                .get(input.getSourceStreamId()));
        entry.first().accept(entry.form().read(input), task);
    }

    void finishWindow(Surroundings task) {
        steps.forEach(step -> step.finishWindow(task));
    }

    private static final class Exit extends Step {
        private static final long serialVersionUID = 1L;

        private final String stream;
        private final Form form;

        Exit(String stream, Form form) {
            this.stream = stream;
            this.form = form;
        }

        @Override
        void accept(Object value, Surroundings task) {
            task.emit(stream, form.write(value));
        }
    }
}
