package io.gale.nimbus;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.EventLoop;
import io.gale.cluster.Office;
import io.gale.cluster.SupervisorInfo;
import io.gale.format.NewerFormatException;
import io.gale.generated.UnavailableException;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Scheduling;
import io.gale.scheduler.SchedulingException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Nimbus's one deciding thread. It keeps a {@link Leader} while this Nimbus is elected, and runs all work on it. */
final class Leadership implements ClusterStore.Candidate, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    private static final long TICK_MILLIS = 200;
    private static final long RETRY_MILLIS = 2_000;

    /** Covers the moment between being named as the leader and having read the records. */
    private static final Duration ELECTION_WAIT = Duration.ofSeconds(3);

    private final EventLoop loop = new EventLoop("nimbus");
    private final EventLoop planner = new EventLoop("nimbus-planner");
    private final Clocks clocks = Clocks.system();
    private final Patience patience;
    private final Scheduling scheduling;
    private final Definition.Source definitions;
    private final Set<CompletableFuture<?>> callers = ConcurrentHashMap.newKeySet();

    // The loop owns these.
    private List<SupervisorInfo> listed = List.of();
    private final List<Waiter> waiters = new ArrayList<>();

    /** Written by the loop, under this object's lock. */
    private volatile @Nullable Term term;

    /** Why it could not lead when it was last elected, if a later release's record was the cause. The loop writes it. */
    private volatile @Nullable String laterRecord;

    private volatile boolean closed;

    private record Term(Office office, Leader leader) {}

    private record Waiter(Predicate<Leader> condition, CountDownLatch met) {}

    /** Work for the leader. An IOException ends the term; a TException is a refusal, and goes to the caller. */
    interface Query<T> {
        T ask(Leader leader) throws IOException, TException;
    }

    /** A {@link Query} with no result. */
    interface Action {
        void run(Leader leader) throws IOException, TException;
    }

    Leadership(Patience patience, Scheduling scheduling, Definition.Source definitions) {
        this.patience = patience;
        this.scheduling = scheduling;
        this.definitions = definitions;
        loop.every(TICK_MILLIS, () -> ifLeading(Leader::tick));
    }

    @Override
    public void elected(Office office) {
        loop.execute(() -> {
            endTerm();
            try {
                Leader leader = new Leader(office, patience, clocks, definitions);
                leader.supervisorsListed(listed);
                laterRecord = null;
                setTerm(new Term(office, leader));
                LOG.info(
                        "This Nimbus leads. Topologies: {}",
                        leader.ledger().byId().keySet());
            } catch (IOException | RuntimeException e) {
                if (laterRecord == null || !laterRecord.equals(e.getMessage())) {
                    LOG.error("This Nimbus is elected, but cannot read the cluster's records. {}", e.getMessage());
                }
                laterRecord = e instanceof NewerFormatException ? e.getMessage() : null;
                loop.after(RETRY_MILLIS, () -> {
                    // After a break in the connection, it may have been elected anew and be leading.
                    if (term == null) {
                        office.resign();
                    }
                });
            }
        });
    }

    @Override
    public void deposed() {
        loop.execute(this::endTerm);
    }

    void supervisorsListed(List<SupervisorInfo> supervisors) {
        loop.execute(() -> {
            listed = supervisors;
            ifLeading(leader -> leader.supervisorsListed(supervisors));
        });
    }

    boolean leads() {
        return term != null;
    }

    /** Returns the board of the present term. */
    OrderBoard board() throws UnavailableException {
        return awaitTerm().leader().board();
    }

    /** Runs a query on the leader's thread, and waits for it. */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
    <T> T ask(Query<T> query) throws TException {
        awaitTerm();
        CompletableFuture<T> result = new CompletableFuture<>();
        callers.add(result);
        loop.execute(() -> answer(query, result));
        try {
            if (closed) {
                throw notLeading();
            }
            return result.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TException refusal) {
                throw refusal;
            }
            throw new IllegalStateException("Nimbus failed", e.getCause());
        } catch (InterruptedException e) {
            throw interrupted();
        } finally {
            callers.remove(result);
        }
    }

    /** Runs an action on the leader's thread, and waits for it. */
    void run(Action action) throws TException {
        ask(leader -> {
            action.run(leader);
            return true;
        });
    }

    /** Waits until a condition holds for the leader, and returns false if the time is up first. */
    boolean await(Predicate<Leader> condition, Duration timeout) {
        Waiter waiter = new Waiter(condition, new CountDownLatch(1));
        loop.execute(() -> ifLeading(leader -> waiters.add(waiter)));
        try {
            return waiter.met().await(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            loop.execute(() -> waiters.remove(waiter));
        }
    }

    static UnavailableException interrupted() {
        Thread.currentThread().interrupt();
        return new UnavailableException("Interrupted while waiting for Nimbus.");
    }

    @Override
    public void close() {
        closed = true;
        loop.close();
        planner.close();
        endTerm();
        callers.forEach(caller -> caller.completeExceptionally(notLeading()));
    }

    private <T> void answer(Query<T> query, CompletableFuture<T> result) {
        Term current = term;
        if (current == null) {
            result.completeExceptionally(notLeading());
            return;
        }
        try {
            result.complete(query.ask(current.leader()));
            afterwards(current);
        } catch (TException refusal) {
            result.completeExceptionally(refusal);
        } catch (IOException e) {
            if (!closed) {
                LOG.warn("Giving up the lead, since a write failed. {}", e.getMessage());
                endTerm();
                current.office().resign();
            }
            result.completeExceptionally(new UnavailableException("Nimbus lost touch with ZooKeeper, so this may or may"
                    + " not have taken effect. Look with `storm list` once ZooKeeper is back."));
        } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
            throw e;
        }
    }

    private void ifLeading(Action action) {
        answer(
                leader -> {
                    action.run(leader);
                    return true;
                },
                new CompletableFuture<>());
    }

    private void afterwards(Term current) {
        current.leader().beginRound().ifPresent(round -> planner.execute(() -> plan(current.leader(), round)));
        for (Waiter waiter : waiters) {
            if (waiter.condition().test(current.leader())) {
                waiter.met().countDown();
            }
        }
    }

    /** On the planner's thread, so that a slow scheduler holds up no command and no handover. */
    private void plan(Leader asker, Round round) {
        try {
            Map<String, Plan> plans = scheduling.plan(round.nodes(), round.demands());
            reply(asker, leader -> leader.finishRound(round, plans));
        } catch (SchedulingException | RuntimeException e) {
            if (!closed) {
                LOG.error("Scheduling failed, and will be tried again", e);
                reply(asker, leader -> leader.failRound(round, String.valueOf(e.getMessage())));
            }
        }
    }

    private void reply(Leader asker, Action reply) {
        loop.execute(() -> ifLeading(leader -> {
            if (leader == asker) {
                reply.run(leader);
            }
        }));
    }

    private void endTerm() {
        Term ended = term;
        if (ended != null) {
            setTerm(null);
            ended.leader().board().close();
            LOG.info("This Nimbus no longer leads");
        }
    }

    private synchronized void setTerm(@Nullable Term next) {
        term = next;
        notifyAll();
    }

    private synchronized Term awaitTerm() throws UnavailableException {
        long deadline = System.nanoTime() + ELECTION_WAIT.toNanos();
        try {
            while (term == null && !closed && laterRecord == null && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
        Term current = term;
        if (current == null) {
            throw notLeading();
        }
        return current;
    }

    private UnavailableException notLeading() {
        if (closed) {
            return new UnavailableException("Nimbus has been shut down.");
        }
        String cause = laterRecord;
        return new UnavailableException(
                cause == null
                        ? "This Nimbus does not lead, or has lost touch with ZooKeeper."
                        : "This Nimbus cannot lead. " + cause);
    }
}
