package io.gale.trident.run;

import io.gale.trident.operator.Sink;
import io.gale.trident.operator.Step;
import io.gale.trident.state.CommitGuard;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * One try at one batch in one task.
 *
 * <p>Each part finishes when its own inputs have ended, so bolts may feed each other in a circle. The tracked tuples of
 * a phase are held until that phase is over here: if the task is lost before, so is the tree.
 */
final class BatchRun {
    final long tag;
    final long beganAtNanos = System.nanoTime();

    private final Station station;
    private final List<Circuit.Part> parts;
    private final List<Circuit.Inlet> inlets;
    private final Step[] steps;
    private final Junction[] junctions;

    /** For each part, its inputs that have not ended, and the commit if it waits for that. */
    private final int[] awaited;

    /** For each inlet, the tasks that have not ended it. */
    private final int[] sendersLeft;

    /** For each inlet, the rows that were announced less those that came. */
    private final long[] missing;

    private final Phase processing = new Phase();
    private final Phase committing = new Phase();
    private Runnable stillCounts = () -> {};
    private @Nullable FailedException failure;

    BatchRun(Station station, long tag, IBatchID id) {
        this.station = station;
        this.tag = tag;
        parts = station.circuit.parts();
        inlets = station.circuit.inlets();
        steps = new Step[parts.size()];
        junctions = new Junction[parts.size()];
        awaited = parts.stream()
                .mapToInt(part -> part.inputs() + (part.awaitsCommit() ? 1 : 0))
                .toArray();
        sendersLeft = station.senders.clone();
        missing = new long[inlets.size()];
        for (int i = 0; i < sendersLeft.length; i++) {
            phaseOf(i).awaited += sendersLeft[i];
        }
        committing.awaited += station.circuit.awaitsCommit() ? 1 : 0;
        try {
            // Last first, since an aggregator may emit as it begins.
            for (int i = steps.length - 1; i >= 0; i--) {
                junctions[i] = new Junction(
                        parts.get(i).links(),
                        station.outlets.get(i).stream()
                                .map(outlet -> outlet.begin(tag, id))
                                .toList());
                steps[i] = parts.get(i).operator().begin(id, junctions[i]);
            }
        } catch (FailedException e) {
            fail(e);
        }
    }

    /** Passes a row through everything that is fused behind its inlet. */
    void accept(int inlet, Object[] row) {
        if (failure != null) {
            return;
        }
        missing[inlet]--;
        Circuit.Link to = inlets.get(inlet).to();
        try {
            steps[to.part()].accept(to.input(), row);
        } catch (FailedException e) {
            fail(e);
        }
    }

    /** One sender has sent all its rows. They come before this word, so any that are missing at the last are lost. */
    void end(int inlet, long rows, Tuple message) {
        advance(phaseOf(inlet), message, () -> {
            missing[inlet] += rows;
            if (--sendersLeft[inlet] > 0) {
                return;
            }
            if (missing[inlet] != 0) {
                throw new FailedException("Tuples from " + inlets.get(inlet).source() + " were lost");
            }
            release(inlets.get(inlet).to().part(), message);
        });
    }

    /** It is the batch's turn. The check is made before each part that changes a state, and throws to refuse. */
    void commit(Tuple message, Runnable check) {
        stillCounts = check;
        advance(committing, message, () -> {
            for (int part = 0; part < parts.size(); part++) {
                if (parts.get(part).awaitsCommit()) {
                    release(part, message);
                }
            }
        });
    }

    /** Whether both phases are over here. */
    boolean isDone() {
        return failure == null && processing.awaited == 0 && committing.awaited == 0;
    }

    void abandon() {
        fail(new FailedException("The batch is over"));
    }

    private void advance(Phase phase, Tuple message, Runnable work) {
        if (failure != null) {
            station.fail(message, failure.getMessage());
            return;
        }
        phase.held.add(message);
        try {
            if (phase == committing && processing.awaited > 0) {
                throw new FailedException("The task has been restarted since the batch was processed");
            }
            work.run();
        } catch (FailedException e) {
            fail(e);
            return;
        }
        if (--phase.awaited == 0) {
            phase.held.forEach(station.collector::ack);
            phase.held.clear();
        }
    }

    /** Counts off one thing that a part waits for. After the last, it finishes, and ends the inputs that it feeds. */
    private void release(int part, Tuple anchor) {
        if (--awaited[part] > 0) {
            return;
        }
        if (parts.get(part).operator().commits()) {
            CommitGuard.run(stillCounts, steps[part]::finish);
        } else {
            steps[part].finish();
        }
        for (Outlet.Shipment shipment : junctions[part].shipments) {
            shipment.end(anchor, station.oldest());
        }
        parts.get(part).links().forEach(link -> release(link.part(), anchor));
    }

    private void fail(FailedException cause) {
        failure = cause;
        if (cause instanceof ReportedFailedException) {
            station.collector.reportError(cause);
        }
        for (Phase phase : List.of(processing, committing)) {
            phase.held.forEach(message -> station.fail(message, cause.getMessage()));
            phase.held.clear();
        }
    }

    private Phase phaseOf(int inlet) {
        return inlets.get(inlet).late() ? committing : processing;
    }

    private static final class Phase {
        final List<Tuple> held = new ArrayList<>();

        /** The tracked tuples that have yet to come. */
        int awaited;
    }

    /** Hands a part's rows to all that read them. */
    private final class Junction implements Sink {
        private final Circuit.Link[] links;
        private final Outlet.Shipment[] shipments;

        Junction(List<Circuit.Link> links, List<Outlet.Shipment> shipments) {
            this.links = links.toArray(Circuit.Link[]::new);
            this.shipments = shipments.toArray(Outlet.Shipment[]::new);
        }

        @Override
        public void accept(Object[] row) {
            for (Circuit.Link link : links) {
                steps[link.part()].accept(link.input(), row);
            }
            for (Outlet.Shipment shipment : shipments) {
                shipment.send(row);
            }
        }

        @Override
        public void reportError(Throwable error) {
            station.collector.reportError(error);
        }
    }
}
