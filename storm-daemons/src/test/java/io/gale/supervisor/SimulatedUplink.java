package io.gale.supervisor;

import io.gale.cluster.Orders;
import io.gale.cluster.SupervisorReport;
import io.gale.nimbus.SimulatedNimbus;
import io.gale.simulation.Life;
import io.gale.simulation.World;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Does what {@link Uplink} and {@link LeaderLink} do, without threads: each of two lines has one call at a time. */
final class SimulatedUplink {
    private static final long RETRY_MILLIS = 250;

    private final World world;
    private final Life life;
    private final Supplier<SupervisorReport> reports;
    private final Consumer<Orders> obey;
    private SimulatedNimbus leader;
    private String version = "";
    private boolean due;
    private boolean speaking;
    private Runnable hangUpReports = () -> {};
    private Runnable hangUpOrders = () -> {};

    SimulatedUplink(World world, Life life, Supplier<SupervisorReport> reports, Consumer<Orders> obey) {
        this.world = world;
        this.life = life;
        this.reports = reports;
        this.obey = obey;
        life.after(world.timeline.between(0, 1_000), () -> life.every(1_000, this::watchElection));
        life.after(0, this::listen);
    }

    void report() {
        due = true;
        if (!speaking) {
            speak();
        }
    }

    private void watchElection() {
        SimulatedNimbus first = world.store.answers(life) ? world.elected().orElse(null) : leader;
        if (first != leader) {
            leader = first;
            hangUpReports.run();
            hangUpOrders.run();
        }
    }

    private void speak() {
        SimulatedNimbus target = leader;
        speaking = due;
        if (due && target == null) {
            life.after(RETRY_MILLIS, this::speak);
        } else if (due) {
            due = false;
            SupervisorReport report = reports.get();
            hangUpReports =
                    world.network.<Boolean>call(life, target.life(), reply -> target.report(report, reply), taken -> {
                        due |= taken.isEmpty();
                        life.after(taken.isEmpty() ? RETRY_MILLIS : 0, this::speak);
                    });
        }
    }

    private void listen() {
        SimulatedNimbus target = leader;
        if (target == null) {
            life.after(RETRY_MILLIS, this::listen);
            return;
        }
        String known = version;
        hangUpOrders = world.network.<Orders>call(
                life, target.life(), reply -> target.awaitOrders(life.host(), known, reply), answer -> {
                    answer.filter(orders -> !orders.version().equals(known)).ifPresent(orders -> {
                        version = orders.version();
                        obey.accept(orders);
                    });
                    life.after(answer.isEmpty() ? RETRY_MILLIS : 0, this::listen);
                });
    }
}
