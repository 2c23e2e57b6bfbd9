package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.HistoryEvent;
import io.gale.generated.HistoryEventKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has happened to a topology, as told by the differences between one sample and the next. */
final class EventLog {
    private static final int KEPT = 200;

    private final Deque<HistoryEvent> events = new ArrayDeque<>();
    private final Map<WorkerAddress, Long> runs = new HashMap<>();
    private @Nullable State last;

    private record State(Chronicle.Standing standing, Set<WorkerAddress> workers, Map<String, Integer> executors) {}

    void compare(long wallMillis, Observation seen, Chronicle.Standing standing) {
        Map<String, Integer> executors = new LinkedHashMap<>();
        seen.components.forEach(component -> executors.put(component.get_id(), component.get_num_executors()));
        State now = new State(standing, Set.copyOf(seen.outline.places().values()), executors);
        State before = last;
        last = now;
        if (before != null && before.standing.epoch() != standing.epoch() && !before.workers.isEmpty()) {
            if (standing.rebalanced()) {
                add(wallMillis, HistoryEventKind.REBALANCED, "Rebalanced" + changes(before, now));
            } else {
                add(wallMillis, HistoryEventKind.MOVED, "Executors moved to other workers" + changes(before, now));
            }
        }
        if (before != null && before.standing.active() != standing.active()) {
            if (standing.active()) {
                add(wallMillis, HistoryEventKind.ACTIVATED, "Activated");
            } else {
                add(wallMillis, HistoryEventKind.DEACTIVATED, "Deactivated");
            }
        }
        runs.keySet().retainAll(now.workers);
        seen.runs.forEach((worker, run) -> {
            Long earlier = now.workers.contains(worker) ? runs.put(worker, run) : null;
            if (earlier != null && !earlier.equals(run)) {
                String text = "The worker at " + worker.host() + ":" + worker.port() + " restarted";
                add(wallMillis, HistoryEventKind.WORKER_RESTARTED, text);
            }
        });
    }

    List<HistoryEvent> since(long wallMillis) {
        return events.stream()
                .filter(event -> event.get_at_millis() >= wallMillis)
                .toList();
    }

    private void add(long wallMillis, HistoryEventKind kind, String text) {
        events.addLast(new HistoryEvent(wallMillis, kind, text));
        if (events.size() > KEPT) {
            events.removeFirst();
        }
    }

    private static String changes(State before, State now) {
        List<String> changes = new ArrayList<>();
        if (before.workers.size() != now.workers.size()) {
            changes.add("workers from " + before.workers.size() + " to " + now.workers.size());
        }
        now.executors.forEach((component, count) -> {
            Integer earlier = before.executors.get(component);
            if (!count.equals(earlier)) {
                changes.add("executors of " + component + " from " + earlier + " to " + count);
            }
        });
        return changes.isEmpty() ? "" : ": " + String.join(", ", changes);
    }
}
