package io.gale.ui.insight;

import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.Figures;
import io.gale.ui.view.Shapes;
import io.gale.ui.view.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.storm.generated.ExecutorInfo;

/** How evenly a component's tuples are spread over its executors. It goes by rates, since executors differ in age. */
public final class Skew {
    /** From this multiple of the mean on, an executor is pointed out. */
    public static final double MARKED = 1.5;

    private final ComponentFigures component;
    private final List<Double> rates;
    private final double mean;
    private final double most;

    /** Takes a component with its executors. */
    public Skew(ComponentFigures component) {
        this.component = component;
        rates = component.get_executors().stream().map(this::rateOf).toList();
        mean = rates.stream().mapToDouble(rate -> rate).average().orElse(0);
        most = rates.stream().mapToDouble(rate -> rate).max().orElse(0);
    }

    public static String tasksOf(ExecutorFigures executor) {
        ExecutorInfo tasks = executor.get_tasks();
        int first = tasks.get_task_start();
        return first == tasks.get_task_end() ? Integer.toString(first) : first + "–" + tasks.get_task_end();
    }

    public static String times(double multiple) {
        return String.format(Locale.ROOT, "%.1f×", multiple);
    }

    public boolean ofSpout() {
        return component.get_kind() == ComponentKind.SPOUT;
    }

    /** Returns whether there is anything to compare. */
    public boolean isKnown() {
        return rates.size() > 1 && mean > 0;
    }

    public boolean isMarked() {
        return isKnown() && most >= MARKED * mean;
    }

    /** Returns an executor's rate as a multiple of the mean, or 0 if there is nothing to compare. */
    public double multipleOf(ExecutorFigures executor) {
        return isKnown() ? rateOf(executor) / mean : 0;
    }

    public String sentence() {
        String tasks = component.get_executors().stream()
                .max(Comparator.comparingDouble(this::rateOf))
                .map(Skew::tasksOf)
                .orElse("");
        return (isMarked() ? "Uneven" : "Even") + ": the executor with most (task" + (tasks.contains("–") ? "s " : " ")
                + tasks + ") has " + Units.rate(most) + ", which is " + times(most / mean) + " the mean of "
                + Units.rate(mean) + ".";
    }

    public int chartWidth() {
        return rates.size() * Shapes.BAR_PITCH;
    }

    /** Returns the bars of the executors that are pointed out, or of the others. */
    public String bars(boolean marked) {
        return Shapes.bars(
                rates.stream()
                        .map(rate -> (rate >= MARKED * mean) == marked ? rate : 0.0)
                        .toList(),
                most);
    }

    public long meanLevel() {
        return Shapes.level(mean, most);
    }

    private double rateOf(ExecutorFigures executor) {
        Figures figures = executor.get_figures();
        return (ofSpout() ? figures.get_emitted() : figures.get_executed()).get_per_second();
    }
}
