package org.apache.storm.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;

/** A spout or bolt with its executors and its neighbours in the graph. */
public class Component {
    private final String id;
    private final List<ExecutorDetails> executors;
    private final Map<GlobalStreamId, Grouping> inputs;
    private final Set<String> parents = new TreeSet<>();
    private final Set<String> children = new TreeSet<>();

    Component(String id, List<ExecutorDetails> executors, Map<GlobalStreamId, Grouping> inputs) {
        this.id = id;
        this.executors = executors;
        this.inputs = inputs;
    }

    /** Records that the child subscribes to this component. */
    public void addChild(Component child) {
        children.add(child.id);
        child.parents.add(id);
    }

    public String getId() {
        return id;
    }

    public List<ExecutorDetails> getExecs() {
        return executors;
    }

    /** The components that this one subscribes to. */
    public Set<String> getParents() {
        return parents;
    }

    /** The components that subscribe to this one. */
    public Set<String> getChildren() {
        return children;
    }

    public Map<GlobalStreamId, Grouping> getInputs() {
        return inputs;
    }

    @Override
    public String toString() {
        return "Component " + id + " " + executors;
    }
}
