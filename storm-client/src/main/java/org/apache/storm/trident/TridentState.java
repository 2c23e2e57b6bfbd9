package org.apache.storm.trident;

import io.gale.trident.plan.Graph;
import io.gale.trident.plan.Node;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.topology.ResourceDeclarer;

/** A state of a topology, to be queried or to have its changes read. */
public class TridentState implements ResourceDeclarer<TridentState> {
    final Node node;
    private final Graph graph;

    TridentState(Graph graph, Node node) {
        this.graph = graph;
        this.node = node;
    }

    /** What the state's updater emits. It flows while its batch commits, and again if that commit is retried. */
    public Stream newValuesStream() {
        return new Stream(graph, node.output(), null);
    }

    /** Asks for so many partitions. */
    public TridentState parallelismHint(int parallelism) {
        node.setParallelismHint(parallelism);
        return this;
    }

    @Override
    public TridentState setCPULoad(Number load) {
        node.resources().setCPULoad(load);
        return this;
    }

    @Override
    public TridentState setMemoryLoad(Number onHeap) {
        node.resources().setMemoryLoad(onHeap);
        return this;
    }

    @Override
    public TridentState setMemoryLoad(Number onHeap, Number offHeap) {
        node.resources().setMemoryLoad(onHeap, offHeap);
        return this;
    }

    @Override
    public TridentState addSharedMemory(SharedMemory request) {
        node.resources().addSharedMemory(request);
        return this;
    }
}
