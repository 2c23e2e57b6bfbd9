package io.gale.trident;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IOpaquePartitionedTridentSpout;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ISpoutPartition;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Spouts that read a {@link World}'s partitions, and emit each number as the field {@code n}. */
final class Logs {
    private static final Fields N = new Fields("n");
    private static final int MOST = 6;

    private Logs() {}

    /** While it is set, a replay gives only the first of its numbers. */
    static AtomicBoolean replaysAreCut(World world) {
        return world.thing("cut", AtomicBoolean::new);
    }

    record Part(String getId) implements ISpoutPartition {}

    /** A bean of Longs, which JSON alone would not give back. */
    record Range(long from, long to) {}

    /** Its field is not exposed, so every one has the same JSON. */
    static final class Cursor {
        private final Range range;

        Cursor(Range range) {
            this.range = range;
        }
    }

    /** The coordinator of all. */
    private record Lister(World world)
            implements IPartitionedTridentSpout.Coordinator<List<String>>,
                    IOpaquePartitionedTridentSpout.Coordinator<List<String>> {
        @Override
        public List<String> getPartitionsForBatch() {
            return world.partitionNames();
        }

        @Override
        public boolean isReady(long txid) {
            return true;
        }

        @Override
        public void close() {}
    }

    /**
     * The emitter of both. A new batch has a random length, so one that is not replayed as it was shows. Like Kafka's, a
     * replay may give nothing, and that of an empty share gives the number before it.
     *
     * @param omits whether every other batch leaves out the partitions that had nothing
     */
    private record Reader(World world, boolean omits)
            implements IPartitionedTridentSpout.Emitter<List<String>, Part, Range>,
                    IOpaquePartitionedTridentSpout.Emitter<List<String>, Part, Range> {
        @Override
        public Map<Part, Range> emitBatchNew(
                TransactionAttempt attempt, TridentCollector collector, Set<Part> parts, Map<Part, Range> last) {
            Random dice = world.thing("lengths", () -> new Random(1));
            Map<Part, Range> ranges = new HashMap<>();
            for (Part part : parts) {
                long from = last.get(part) == null ? 0 : last.get(part).to();
                ranges.put(
                        part,
                        new Range(
                                from,
                                Math.min(
                                        from + dice.nextInt(MOST),
                                        world.partition(part.getId()).size())));
                emit(attempt, collector, part, ranges.get(part));
            }
            if (omits && attempt.getTransactionId() % 2 == 0) {
                ranges.values().removeIf(range -> range.from() == range.to());
            }
            return ranges;
        }

        @Override
        public void reEmitPartitionBatch(
                TransactionAttempt attempt, TridentCollector collector, Part part, Range range) {
            if (replaysAreCut(world).get()) {
                emit(attempt, collector, part, new Range(range.from(), Math.min(range.from() + 1, range.to())));
            } else if (world.thing("polls", () -> new Random(2)).nextBoolean()) {
                emit(
                        attempt,
                        collector,
                        part,
                        new Range(Math.max(0, Math.min(range.from(), range.to() - 1)), range.to()));
            }
        }

        private void emit(TransactionAttempt attempt, TridentCollector collector, Part part, Range range) {
            world.events.add("emit " + attempt);
            for (long at = range.from(); at < range.to(); at++) {
                collector.emit(new Values(world.partition(part.getId()).get((int) at)));
                world.risk("in the spout", 60);
            }
        }

        @Override
        public List<Part> getOrderedPartitions(List<String> names) {
            return names.stream().map(Part::new).toList();
        }

        @Override
        public List<Part> getPartitionsForTask(int task, int tasks, List<Part> all) {
            return IOpaquePartitionedTridentSpout.Emitter.super.getPartitionsForTask(task, tasks, all);
        }

        @Override
        public void refreshPartitions(List<Part> parts) {}

        @Override
        public void close() {}
    }

    private record CursorReader(Reader reader)
            implements IOpaquePartitionedTridentSpout.Emitter<List<String>, Part, Cursor> {
        @Override
        public Map<Part, Cursor> emitBatchNew(
                TransactionAttempt attempt, TridentCollector collector, Set<Part> parts, Map<Part, Cursor> last) {
            Map<Part, Range> from = new HashMap<>();
            last.forEach((part, cursor) -> from.put(part, cursor == null ? null : cursor.range));
            Map<Part, Cursor> next = new HashMap<>();
            reader.emitBatchNew(attempt, collector, parts, from)
                    .forEach((part, range) -> next.put(part, new Cursor(range)));
            return next;
        }

        @Override
        public List<Part> getOrderedPartitions(List<String> names) {
            return reader.getOrderedPartitions(names);
        }

        @Override
        public void refreshPartitions(List<Part> parts) {}

        @Override
        public void close() {}
    }

    record Secretive(String world) implements IOpaquePartitionedTridentSpout<List<String>, Part, Cursor> {
        @Override
        public IOpaquePartitionedTridentSpout.Coordinator<List<String>> getCoordinator(
                Map<String, Object> conf, TopologyContext context) {
            return new Lister(World.of(world));
        }

        @Override
        public IOpaquePartitionedTridentSpout.Emitter<List<String>, Part, Cursor> getEmitter(
                Map<String, Object> conf, TopologyContext context) {
            return new CursorReader(new Reader(World.of(world), false));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }

        @Override
        public Fields getOutputFields() {
            return N;
        }
    }

    record Transactional(String world) implements IPartitionedTridentSpout<List<String>, Part, Range> {
        @Override
        public IPartitionedTridentSpout.Coordinator<List<String>> getCoordinator(
                Map<String, Object> conf, TopologyContext context) {
            return new Lister(World.of(world));
        }

        @Override
        public IPartitionedTridentSpout.Emitter<List<String>, Part, Range> getEmitter(
                Map<String, Object> conf, TopologyContext context) {
            return new Reader(World.of(world), true);
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }

        @Override
        public Fields getOutputFields() {
            return N;
        }
    }

    record Opaque(String world) implements IOpaquePartitionedTridentSpout<List<String>, Part, Range> {
        @Override
        public IOpaquePartitionedTridentSpout.Coordinator<List<String>> getCoordinator(
                Map<String, Object> conf, TopologyContext context) {
            return new Lister(World.of(world));
        }

        @Override
        public IOpaquePartitionedTridentSpout.Emitter<List<String>, Part, Range> getEmitter(
                Map<String, Object> conf, TopologyContext context) {
            return new Reader(World.of(world), false);
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }

        @Override
        public Fields getOutputFields() {
            return N;
        }
    }
}
