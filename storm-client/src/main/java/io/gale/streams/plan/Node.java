package io.gale.streams.plan;

import io.gale.streams.run.Form;
import java.util.ArrayList;
import java.util.List;

/** One operation in the graph that a {@code StreamBuilder} collects. Nodes compare by identity. */
public final class Node {
    final Action action;
    final List<Node> inputs;
    final List<Node> readers = new ArrayList<>();
    /** How its results travel if they leave their bolt. */
    final Form form;

    private final String stream;
    private final int parallelism;

    /** Makes a node, and adds it to the readers of its inputs. */
    public Node(String stream, Action action, List<Node> inputs, Form form, int parallelism) {
        if (parallelism < 1) {
            throw new IllegalArgumentException("Parallelism should be >= 1, but is " + parallelism);
        }
        this.stream = stream;
        this.action = action;
        this.inputs = inputs;
        this.form = form;
        this.parallelism = parallelism;
        inputs.forEach(input -> input.readers.add(this));
    }

    /** Names its results, uniquely in the topology. */
    public String stream() {
        return stream;
    }

    /** The number of tasks that the user wants for it. */
    public int parallelism() {
        return parallelism;
    }

    Node input() {
        return inputs.get(0);
    }
}
