package io.gale.examples.chaos;

import io.gale.examples.chaos.Cluster.Worker;
import io.gale.examples.chaos.Host.Role;
import io.gale.examples.chaos.Round.Strike;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/** Carries out one round's faults, each on a thread of its own, on the cluster as it was when the round began. */
final class Saboteur {
    private final Cluster cluster;
    private final Client client;
    private final Subject subject;
    private final List<Worker> workers;
    private final List<Daemon> busyHosts;
    private final List<Daemon> nimbuses;
    private final List<Daemon> members;
    private final Set<Integer> allowedSizes = ConcurrentHashMap.newKeySet();

    Saboteur(Cluster cluster, Client client, Subject subject, String leaderAddress) {
        this.subject = subject;
        this.cluster = cluster;
        this.client = client;
        workers = cluster.workers();
        busyHosts = workers.stream().map(Worker::supervisor).distinct().toList();
        // Leaders are in twice, since their loss is the harder case.
        nimbuses = new ArrayList<>(cluster.daemons(Role.NIMBUS));
        cluster.daemons(Role.NIMBUS).stream()
                .filter(nimbus -> nimbus.host().address().equals(leaderAddress))
                .forEach(nimbuses::add);
        members = new ArrayList<>(cluster.daemons(Role.ZOOKEEPER));
        cluster.daemons(Role.ZOOKEEPER).stream().filter(Daemon::leadsEnsemble).forEach(members::add);
        allowedSizes.add(workers.size());
    }

    /** Returns the numbers of workers that the topology may end with, after the rebalances that were asked for. */
    Set<Integer> allowedSizes() {
        return allowedSizes;
    }

    /** Causes a fault, undoes it after its time, and returns what it did. */
    String strike(Strike strike) throws InterruptedException {
        Worker worker = pick(workers, strike);
        Daemon host = pick(busyHosts, strike);
        Daemon nimbus = pick(nimbuses, strike);
        Daemon member = pick(members, strike);
        return switch (strike.fault()) {
            case KILL_WORKER -> {
                worker.process().destroyForcibly();
                yield worker.slot();
            }
            case FREEZE_WORKER -> hold(strike, worker.slot(), freeze(List.of(worker.process())));
            case KILL_SUPERVISOR -> hold(strike, host, kill(host));
            case FREEZE_SUPERVISOR -> hold(strike, host, freeze(host.processes()));
            case KILL_NIMBUS -> hold(strike, nimbus, kill(nimbus));
            case FREEZE_NIMBUS -> hold(strike, nimbus, freeze(nimbus.processes()));
            case ISOLATE_NIMBUS -> hold(strike, nimbus, Namespaces.isolate(nimbus.host()));
            case KILL_MEMBER -> hold(strike, member, kill(member));
            case FREEZE_MEMBER -> hold(strike, member, freeze(member.processes()));
            case ISOLATE_MEMBER -> hold(strike, member, Namespaces.isolate(member.host()));
            case FREEZE_ENSEMBLE -> hold(strike, "all", freeze(ensemble()));
            case KILL_HOST -> hold(strike, host, Namespaces.isolate(host.host()), powerOff(host));
            case FREEZE_HOST -> hold(strike, host, Namespaces.isolate(host.host()), freeze(everythingOn(host)));
            case ISOLATE_HOST -> hold(strike, host, Namespaces.isolate(host.host()));
            case CUT_LINK -> cut(strike, host);
            case RESET -> reset(host, nimbus);
            case REBALANCE -> rebalance(strike);
        };
    }

    private static <T> T pick(List<T> victims, Strike strike) {
        return victims.get(strike.pick() % victims.size());
    }

    private static String hold(Strike strike, Daemon victim, Runnable... repairs) throws InterruptedException {
        return hold(strike, victim.host().name(), repairs);
    }

    private static String hold(Strike strike, String victim, Runnable... repairs) throws InterruptedException {
        Thread.sleep(strike.holdMillis());
        List.of(repairs).forEach(Runnable::run);
        return String.format(Locale.ROOT, "%s for %.1f s", victim, strike.holdMillis() / 1e3);
    }

    private static Runnable kill(Daemon daemon) {
        daemon.kill();
        return daemon::start;
    }

    private static Runnable freeze(List<ProcessHandle> processes) {
        Shell.signal("STOP", processes);
        return () -> Shell.signal("CONT", processes);
    }

    /** The host is isolated already. Its sockets go too, so that no peer is ever told that they were closed. */
    private Runnable powerOff(Daemon host) {
        host.kill();
        everythingOn(host).forEach(ProcessHandle::destroyForcibly);
        Namespaces.reset(host.host());
        return host::start;
    }

    private String cut(Strike strike, Daemon host) throws InterruptedException {
        List<Daemon> others = new ArrayList<>(busyHosts.size() > 1 ? busyHosts : cluster.daemons(Role.SUPERVISOR));
        others.remove(host);
        Host other = pick(others, strike).host();
        return hold(strike, host.host().name() + " and " + other.name(), Namespaces.cut(host.host(), other));
    }

    private String reset(Daemon host, Daemon nimbus) {
        int spared = subject.storePort();
        long count = Namespaces.reset(host.host(), spared) + Namespaces.reset(nimbus.host(), spared);
        if (count == 0) {
            throw new IllegalStateException("ss --kill closed nothing. Does the kernel have CONFIG_INET_DIAG_DESTROY?");
        }
        return count + " of " + host.host().name() + " and " + nimbus.host().name();
    }

    private String rebalance(Strike strike) {
        List<Integer> sizes = new ArrayList<>(List.of(2, 3, 4));
        sizes.remove(Integer.valueOf(workers.size()));
        int size = pick(sizes, strike);
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(size);
        options.set_num_executors(subject.executors(strike.pick() / sizes.size()));
        allowedSizes.add(size);
        try {
            client.call(nimbus -> nimbus.rebalance(ChaosRun.TOPOLOGY, options));
            allowedSizes.remove(workers.size());
            return "to " + size + " workers";
        } catch (TException | NimbusLeaderNotFoundException e) {
            return "to " + size + " workers, unconfirmed";
        }
    }

    private List<ProcessHandle> ensemble() {
        return cluster.daemons(Role.ZOOKEEPER).stream()
                .flatMap(member -> member.processes().stream())
                .toList();
    }

    private List<ProcessHandle> everythingOn(Daemon host) {
        List<ProcessHandle> processes = new ArrayList<>(host.processes());
        cluster.workers().stream()
                .filter(worker -> worker.supervisor().equals(host))
                .forEach(worker -> processes.add(worker.process()));
        return processes;
    }
}
