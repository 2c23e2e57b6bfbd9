package io.gale.scheduler.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/**
 * Deals executors over workers so that the workers differ by at most one, in each component and in total, and leaves
 * most executors where they run.
 *
 * <p>Of a component with n executors every one of w workers gets n / w. So the only choice is which workers get the
 * n % w <em>extras</em>, and an extra saves a move where the worker already runs more than n / w of the component.
 * All extras start where they save a move; then each component gets its right number; then the totals are levelled.
 * Levelling is greedy, so it can cost a move that a search of all outcomes would avoid. With nothing running, the shares are those of a round robin.
 *
 * @param <E> an executor
 */
final class Spread<E> {
    private final List<Worker> workers = new ArrayList<>();
    private final List<Group> groups = new ArrayList<>();
    private final NavigableSet<Worker> byLoad = new TreeSet<>(
            Comparator.<Worker>comparingInt(worker -> worker.extras.size()).thenComparingInt(worker -> worker.index));

    private final class Worker {
        final int index = workers.size();
        final Set<Group> extras = new LinkedHashSet<>();
        final List<E> executors = new ArrayList<>();
    }

    /** The executors of one component. */
    private final class Group {
        final Map<Worker, List<E>> running = new HashMap<>();
        final Queue<E> homeless = new ArrayDeque<>();
        final NavigableSet<Worker> holders = new TreeSet<>(Comparator.comparingInt(worker -> worker.index));
        final int share;
        final int extras;

        Group(int size) {
            share = size / workers.size();
            extras = size % workers.size();
        }

        int movesSavedAt(Worker worker) {
            return running.getOrDefault(worker, List.of()).size() > share ? 1 : 0;
        }

        int quota(Worker worker) {
            return worker.extras.contains(this) ? share + 1 : share;
        }
    }

    private Spread() {}

    /**
     * Returns the executors of each worker.
     *
     * @param components the executors of each component
     * @param runsIn the index of the worker that an executor is in now, if it is in one of these
     */
    static <E> List<List<E>> over(int workerCount, Collection<List<E>> components, Map<E, Integer> runsIn) {
        Spread<E> spread = new Spread<>();
        spread.addWorkers(workerCount);
        components.forEach(executors -> spread.addGroup(executors, runsIn));
        spread.groups.forEach(spread::dropSurplusExtras);
        spread.groups.forEach(spread::addMissingExtras);
        spread.level();
        spread.groups.forEach(spread::deal);
        return spread.workers.stream().map(worker -> worker.executors).toList();
    }

    private void addWorkers(int count) {
        while (workers.size() < count) {
            workers.add(new Worker());
        }
        byLoad.addAll(workers);
    }

    private void addGroup(List<E> executors, Map<E, Integer> runsIn) {
        Group group = new Group(executors.size());
        for (E executor : executors) {
            Integer index = runsIn.get(executor);
            if (index == null) {
                group.homeless.add(executor);
            } else {
                Worker worker = workers.get(index);
                group.running.computeIfAbsent(worker, none -> new ArrayList<>()).add(executor);
                if (group.movesSavedAt(worker) > 0) {
                    give(group, worker);
                }
            }
        }
        groups.add(group);
    }

    private void dropSurplusExtras(Group group) {
        List<Worker> lightestFirst =
                group.holders.stream().sorted(byLoad.comparator()).toList();
        lightestFirst.stream().skip(group.extras).forEach(worker -> take(group, worker));
    }

    private void addMissingExtras(Group group) {
        List<Worker> takers = new ArrayList<>();
        for (var lightest = byLoad.iterator(); group.holders.size() + takers.size() < group.extras; ) {
            Worker worker = lightest.next();
            if (!worker.extras.contains(group)) {
                takers.add(worker);
            }
        }
        takers.forEach(worker -> give(group, worker));
    }

    private void level() {
        while (byLoad.last().extras.size() - byLoad.first().extras.size() > 1) {
            Worker from = byLoad.last();
            Worker to = byLoad.first();
            Group cheapest = from.extras.stream()
                    .filter(group -> !to.extras.contains(group))
                    .min(Comparator.comparingInt(group -> group.movesSavedAt(from) - group.movesSavedAt(to)))
                    .orElseThrow();
            take(cheapest, from);
            give(cheapest, to);
        }
    }

    private void give(Group group, Worker worker) {
        byLoad.remove(worker);
        worker.extras.add(group);
        group.holders.add(worker);
        byLoad.add(worker);
    }

    private void take(Group group, Worker worker) {
        byLoad.remove(worker);
        worker.extras.remove(group);
        group.holders.remove(worker);
        byLoad.add(worker);
    }

    private void deal(Group group) {
        List<Worker> runners = new ArrayList<>(group.running.keySet());
        runners.sort(Comparator.comparingInt(worker -> worker.index));
        for (Worker worker : runners) {
            List<E> running = group.running.getOrDefault(worker, List.of());
            int staying = Math.min(running.size(), group.quota(worker));
            worker.executors.addAll(running.subList(0, staying));
            group.homeless.addAll(running.subList(staying, running.size()));
        }
        // One each in turn, so that consecutive executors land in different workers.
        for (int turn = 0; !group.homeless.isEmpty(); turn++) {
            for (Worker worker : turn < group.share ? workers : group.holders) {
                if (group.running.getOrDefault(worker, List.of()).size() <= turn) {
                    worker.executors.add(group.homeless.remove());
                }
            }
        }
    }
}
