package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Directive;
import io.gale.cluster.LogRequest;
import io.gale.cluster.Orders;
import io.gale.cluster.TopologyRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Where supervisors wait for their orders during one term of office. The leader posts; any thread reads. */
final class OrderBoard {
    private final String term = UUID.randomUUID().toString();
    private final Map<String, Box> boxes = new ConcurrentHashMap<>();

    /** The supervisors that have each topology's directive. The leader's thread owns this. */
    private final Map<String, Set<String>> recipients = new HashMap<>();

    private volatile boolean closed;

    /** Gives a directive to the supervisors that it names, and takes it from the others. */
    void post(Directive directive) {
        TopologyRecord topology = directive.topology();
        // Workers need not hear of a handover that is over, and it holds two more assignments.
        Directive brief = topology.moving().isPresent() ? directive : new Directive(topology.withHandover(null), 0);
        Set<String> named =
                topology.workers().stream().map(AssignedWorker::supervisorId).collect(Collectors.toSet());
        for (String supervisor : recipients.getOrDefault(topology.id(), Set.of())) {
            if (!named.contains(supervisor)) {
                box(supervisor).change(box -> box.directives.remove(topology.id()));
            }
        }
        recipients.put(topology.id(), named);
        named.forEach(supervisor -> box(supervisor).change(box -> box.directives.put(topology.id(), brief)));
    }

    void withdraw(String topologyId) {
        for (String supervisor : recipients.getOrDefault(topologyId, Set.of())) {
            box(supervisor).change(box -> box.directives.remove(topologyId));
        }
        recipients.remove(topologyId);
    }

    /** Returns a supervisor's orders as they are now. */
    Orders current(String supervisorId) {
        return box(supervisorId).orders();
    }

    /** Returns a supervisor's orders once they differ from a version, or when the time is up or the term ends. */
    Orders await(String supervisorId, String knownVersion, Duration timeout) throws InterruptedException {
        return box(supervisorId).await(knownVersion, timeout);
    }

    /** Puts a request among a supervisor's orders until it is answered, and returns the answer. */
    LogRequest.Answer ask(String supervisorId, LogRequest request, Duration timeout)
            throws InterruptedException, TimeoutException {
        BlockingQueue<LogRequest.Answer> answers = new LinkedBlockingQueue<>();
        Box box = box(supervisorId);
        box.change(open -> open.requests.put(request, answers));
        try {
            LogRequest.Answer answer = answers.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (answer == null) {
                throw new TimeoutException();
            }
            return answer;
        } finally {
            box.change(open -> open.requests.remove(request));
        }
    }

    void answer(String supervisorId, LogRequest.Answer answer) {
        box(supervisorId).answer(answer);
    }

    void close() {
        closed = true;
        boxes.values().forEach(box -> box.change(unused -> {}));
    }

    private Box box(String supervisorId) {
        return boxes.computeIfAbsent(supervisorId, id -> new Box());
    }

    /** One supervisor's orders, guarded by itself. */
    private final class Box {
        private final Map<String, Directive> directives = new LinkedHashMap<>();
        private final Map<LogRequest, BlockingQueue<LogRequest.Answer>> requests = new LinkedHashMap<>();
        private long changes;

        synchronized void change(Consumer<Box> change) {
            change.accept(this);
            changes++;
            notifyAll();
        }

        synchronized void answer(LogRequest.Answer answer) {
            requests.forEach((request, answers) -> {
                if (request.id().equals(answer.id())) {
                    answers.add(answer);
                }
            });
        }

        synchronized Orders await(String knownVersion, Duration timeout) throws InterruptedException {
            long deadline = System.nanoTime() + timeout.toNanos();
            while (!closed && version().equals(knownVersion) && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            return orders();
        }

        synchronized Orders orders() {
            return new Orders(version(), List.copyOf(directives.values()), List.copyOf(requests.keySet()));
        }

        private String version() {
            return term + "/" + changes;
        }
    }
}
