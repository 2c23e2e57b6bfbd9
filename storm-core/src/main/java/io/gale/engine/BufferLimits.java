package io.gale.engine;

import io.gale.config.Settings;
import io.gale.engine.graph.Graph;
import io.gale.engine.stats.Kind;

/**
 * The bounds on what a worker queues, from the topology's settings and the size of the heap.
 *
 * @param inboxTuples waiting for one bolt executor
 * @param backlogTuples held back by one executor before an emit waits
 * @param receiverFrames received from one peer for one executor, and not yet executed
 * @param transferFrames on their way to one peer
 * @param windowBytes on their way from one worker to one executor
 * @param trees open in one spout executor that has no max spout pending
 */
record BufferLimits(
        int inboxTuples, int backlogTuples, int receiverFrames, int transferFrames, long windowBytes, int trees) {
    private static final long LEAST_WINDOW_BYTES = 128 << 10;
    private static final long MOST_WINDOW_BYTES = 8 << 20;
    /** An open tree costs the spout and its acker about a third of this. */
    private static final int HEAP_PER_TREE = 400;

    static BufferLimits of(Settings settings, Graph graph, Placement placement) {
        long heap = Runtime.getRuntime().maxMemory();
        // A worker has a window towards every executor, and together they may take an eighth of its heap.
        long share = heap / 8 / Math.max(1, placement.executors().size());
        long spouts = placement.executors().keySet().stream()
                .filter(tasks -> graph.kind(tasks) == Kind.SPOUT)
                .count();
        long spoutsPerWorker =
                Math.max(1, spouts / Math.max(1, placement.workers().size()));
        return new BufferLimits(
                Math.max(1, settings.integer("topology.executor.receive.buffer.size", 32_768)),
                Math.max(1, settings.integer("topology.executor.send.buffer.size", 32_768)),
                Math.max(1, settings.integer("topology.receiver.buffer.size", 256)),
                Math.max(1, settings.integer("topology.transfer.buffer.size", 1000)),
                Math.max(LEAST_WINDOW_BYTES, Math.min(MOST_WINDOW_BYTES, share)),
                (int) Math.min(Integer.MAX_VALUE, heap / HEAP_PER_TREE / spoutsPerWorker));
    }

    /** The frames that may be outstanding towards each of a peer's executors. */
    int framesPerExecutor(int executorsOfPeer) {
        return Math.max(1, Math.min(receiverFrames, transferFrames / executorsOfPeer));
    }
}
