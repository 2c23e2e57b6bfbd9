package io.gale.examples.chaos;

import io.gale.examples.chaos.Cluster.Worker;
import io.gale.examples.chaos.Fault.Toll;
import io.gale.examples.chaos.Round.Strike;
import io.gale.examples.chaos.Timings.Timing;
import io.gale.examples.chaos.topology.Load;
import io.gale.examples.chaos.topology.Numbers;
import io.gale.examples.chaos.topology.Tapes;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/** Plays rounds of faults against a running cluster, and checks its promises after each. */
final class ChaosRun {
    static final String TOPOLOGY = "numbers";

    private static final int FIRST_WORKERS = 3;

    /** So many numbers in a row pass through every task, and some were emitted after the first had arrived. */
    private static final int PROOF = 30;

    private static final long SLOW_MILLIS = 10_000;

    private final Cluster cluster;
    private final Client client;
    private final Health health;
    private final Path folder;
    private final PrintStream out;
    private final Subject subject;
    private final Timings timings = new Timings();
    private final List<String> violations = new ArrayList<>();
    private int faults;
    private int submits;
    private int acknowledged;

    ChaosRun(Cluster cluster, Client client, Subject subject, Path folder, PrintStream out) {
        this.cluster = cluster;
        this.client = client;
        this.folder = folder;
        this.out = out;
        health = new Health(cluster, client);
        this.subject = subject;
    }

    /** Prints a line for each round and then the results, and returns the promises that were broken. */
    List<String> play(List<Round> rounds) throws IOException, InterruptedException, ExecutionException, TException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            cluster.start();
            NotYet.await(health::require);
            subject.submit(client, TOPOLOGY, FIRST_WORKERS);
            awaitRecovery(Set.of(FIRST_WORKERS));
            for (Round round : rounds) {
                play(round, threads);
            }
            finish();
        } catch (Violation fatal) {
            violations.add(fatal.getMessage());
        } finally {
            threads.shutdownNow();
        }
        out.println();
        timings.print(out);
        out.printf(
                "%nFaults: %d. Submits during faults: %d, of which %d were acknowledged.%n",
                faults, submits, acknowledged);
        out.println(subject.summary());
        return violations;
    }

    private void play(Round round, ExecutorService threads)
            throws IOException, InterruptedException, ExecutionException {
        Saboteur saboteur = new Saboteur(cluster, client, subject, health.leaderAddress());
        List<Worker> workersBefore = cluster.workers();
        subject.beginRound();
        out.printf("%tT %3d ", LocalTime.now(ZoneId.systemDefault()), faults + 1);

        Guest guest = round.submitAfterMillis().isPresent()
                ? submitGuest(round.submitAfterMillis().getAsInt(), threads)
                : null;
        List<Callable<String>> strikes = round.strikes().stream()
                .map(strike -> describing(strike, saboteur))
                .toList();
        for (Future<String> strike : threads.invokeAll(strikes)) {
            out.print(strike.get() + "; ");
            faults++;
        }
        long repairedAt = System.nanoTime();
        String lastLack = awaitRecovery(saboteur.allowedSizes());
        long recoveryMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - repairedAt);
        if (guest != null) {
            seeOff(guest);
        }
        // Catches what a fault has set going and is only now taking effect.
        awaitRecovery(saboteur.allowedSizes());

        Timing timing = new Timing(recoveryMillis, subject.longestStallMillis());
        timings.add(round, timing);
        out.printf(
                "recovery %s s, stall %s s%s%n",
                Timings.seconds(timing.recoveryMillis()),
                Timings.seconds(timing.stallMillis()),
                recoveryMillis > SLOW_MILLIS ? " (to the last, " + lastLack + ")" : "");
        Toll toll = round.strikes().size() > 1
                ? Toll.WORKERS
                : round.strikes().get(0).fault().toll;
        if (toll == Toll.NONE && !cluster.workers().equals(workersBefore)) {
            note("a healthy worker was restarted or moved");
        }
        if (toll != Toll.WORKERS) {
            subject.replays().ifPresent(replays -> note(replays + ", though no worker was hit"));
        }
        subject.verify();
    }

    private static Callable<String> describing(Strike strike, Saboteur saboteur) {
        return () -> {
            Thread.sleep(strike.afterMillis());
            return strike.fault().label + " (" + saboteur.strike(strike) + ")";
        };
    }

    private String awaitRecovery(Set<Integer> allowedSizes) throws InterruptedException {
        subject.update();
        long target = subject.frontier() + PROOF;
        return NotYet.await(() -> {
            cluster.requireServing(List.of());
            subject.update();
            NotYet.unless(subject.done() >= target, "number " + subject.done() + " is not done");
            health.require();
            long size = cluster.workers().stream()
                    .filter(worker -> worker.topologyId().startsWith(TOPOLOGY))
                    .count();
            NotYet.unless(allowedSizes.contains((int) size), "there are " + size + " workers, not " + allowedSizes);
        });
    }

    /** A topology that is submitted during a fault. */
    private record Guest(String name, Tapes tapes, Future<Boolean> acknowledged) {}

    private Guest submitGuest(int afterMillis, ExecutorService threads) throws IOException {
        String name = "guest" + ++submits;
        Tapes own = Tapes.in(folder.resolve(name));
        return new Guest(name, own, threads.submit(() -> {
            Thread.sleep(afterMillis);
            try {
                client.submit(name, 1, Numbers.topology(own, Load.LIGHT).createTopology());
                return true;
            } catch (TException | NimbusLeaderNotFoundException refusedOrInDoubt) {
                return false;
            }
        }));
    }

    /** One that was acknowledged must be running now. One that was not may be. */
    private void seeOff(Guest guest) throws InterruptedException, ExecutionException {
        boolean promised = guest.acknowledged().get();
        out.print(promised ? "submit acknowledged; " : "submit failed; ");
        if (promised) {
            acknowledged++;
            long target = guest.tapes().acked().last() + 1;
            NotYet.await(() -> {
                client.call(nimbus -> nimbus.getTopologySummaryByName(guest.name()));
                NotYet.unless(guest.tapes().acked().last() >= target, guest.name() + " does not run");
            });
        }
        NotYet.await(() -> client.kill(guest.name()));
    }

    /** Every number that has been seen anywhere is acked, and a kill leaves no worker. */
    private void finish() throws InterruptedException {
        awaitRecovery(Set.of(cluster.workers().size()));
        subject.verify();
        NotYet.await(() -> client.kill(TOPOLOGY));
        NotYet.await(() -> NotYet.unless(cluster.workers().isEmpty(), "these workers are left: " + cluster.workers()));
        subject.update();
    }

    private void note(String violation) {
        violations.add("After fault " + faults + ", " + violation);
        out.println("             VIOLATION: " + violation);
    }
}
