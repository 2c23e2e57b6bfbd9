package io.gale.nimbus;

import static io.gale.simulation.Invariant.THE_SCHEDULER_TAKES_EVERY_QUESTION;

import io.gale.cluster.Office;
import io.gale.cluster.Orders;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.scheduler.Plan;
import io.gale.scheduler.SchedulingException;
import io.gale.simulation.Life;
import io.gale.simulation.World;
import io.gale.zookeeper.SimulatedStore;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TException;

/** One life of a Nimbus: the real {@link Leader} and scheduler, called as {@link Leadership} calls them. */
public final class SimulatedNimbus implements SimulatedStore.Candidate {
    private static final Patience PATIENCE = Patience.of(new Settings(ConfigFiles.defaults()));
    private static final long ORDERS_WAIT_MILLIS = 5_000;

    private final World world;
    private final Life life;

    /** By supervisor id. */
    private final Map<String, Waiting> waiting = new LinkedHashMap<>();

    private boolean answering;
    private Office office;
    private Leader leader;

    private record Waiting(String knownVersion, long until, Consumer<Optional<Orders>> reply) {}

    public SimulatedNimbus(World world, String host) {
        this.world = world;
        life = new Life(world.timeline, host);
        life.every(200, () -> act(Leader::tick));
        life.every(1_000, this::watchSupervisors);
        world.store.standForElection(life, this);
    }

    public Life life() {
        return life;
    }

    /** Returns whether it believes that it leads. */
    public boolean leads() {
        return life.isAlive() && leader != null;
    }

    /** A leader that was frozen and replaced reads old reports when it thaws. Its successor never had them. */
    private boolean holdsOffice() {
        return leads() && world.store.leader() == life;
    }

    @Override
    public void elected(Office won) {
        endTerm();
        try {
            Clocks clocks = new Clocks(world.timeline::now, life::awakeMillis);
            leader = new Leader(won, PATIENCE, clocks, world.operator::definitionOf);
            office = won;
            world.note(life.host() + " leads");
            watchSupervisors();
        } catch (IOException e) {
            life.after(2_000, won::resign);
        }
    }

    @Override
    public void deposed(Office lost) {
        if (lost == office) {
            endTerm();
        }
    }

    public void report(SupervisorReport report, Consumer<Optional<Boolean>> reply) {
        if (holdsOffice()) {
            world.auditor.heard(report.supervisor());
        }
        world.aroundReport.accept(
                () -> reply.accept(act(asked -> asked.hear(report)) ? Optional.of(true) : Optional.empty()));
    }

    public void reportOrphan(String supervisorId, WorkerReport report, Consumer<Optional<Orders>> reply) {
        if (holdsOffice()) {
            world.auditor.heardOrphan(supervisorId, report.port());
        }
        act(asked -> asked.hearOrphan(supervisorId, report));
        reply.accept(ordersOf(supervisorId));
    }

    public void awaitOrders(String supervisorId, String knownVersion, Consumer<Optional<Orders>> reply) {
        waiting.put(supervisorId, new Waiting(knownVersion, world.timeline.now() + ORDERS_WAIT_MILLIS, reply));
        answerSoon();
    }

    Optional<TopologyRecord> find(String topologyId) {
        return Optional.ofNullable(leader).map(asked -> asked.ledger().byId().get(topologyId));
    }

    /** Returns whether it was acknowledged. */
    boolean act(Leadership.Action action) {
        if (leader == null) {
            return false;
        }
        try {
            action.run(leader);
            leader.beginRound().ifPresent(this::plan);
            answerSoon();
            return true;
        } catch (IOException e) {
            endTerm();
            office.resign();
            return false;
        } catch (NotAliveException refused) {
            return false;
        } catch (TException e) {
            throw new AssertionError("A valid command was refused", e);
        }
    }

    private void plan(Round round) {
        Leader asker = leader;
        try {
            Map<String, Plan> plans = world.planner.plan(round.nodes(), round.demands());
            life.after(world.planningMillis(), () -> {
                if (leader == asker) {
                    act(asked -> asked.finishRound(round, plans));
                }
            });
        } catch (SchedulingException e) {
            THE_SCHEDULER_TAKES_EVERY_QUESTION.check(false, e);
        }
    }

    private void watchSupervisors() {
        if (leader != null && world.store.answers(life)) {
            act(asked -> asked.supervisorsListed(world.store.supervisors()));
        }
    }

    private void endTerm() {
        leader = null;
        answerSoon();
    }

    private Optional<Orders> ordersOf(String supervisorId) {
        return Optional.ofNullable(leader).map(asked -> asked.board().current(supervisorId));
    }

    /** Stands in for the threads that wait at the board. */
    private void answerSoon() {
        if (!answering) {
            answering = true;
            life.after(20, () -> {
                answering = false;
                waiting.entrySet().removeIf(entry -> answer(entry.getKey(), entry.getValue()));
            });
        }
    }

    private boolean answer(String supervisorId, Waiting call) {
        Optional<Orders> orders = ordersOf(supervisorId);
        boolean due = world.timeline.now() >= call.until()
                || orders.filter(same -> same.version().equals(call.knownVersion()))
                        .isEmpty();
        if (due) {
            call.reply().accept(orders);
        }
        return due;
    }
}
