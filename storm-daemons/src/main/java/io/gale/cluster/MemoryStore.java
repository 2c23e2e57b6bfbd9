package io.gale.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store for daemons in one JVM. It elects and fences as ZooKeeper does, and keeps nothing beyond that JVM. */
public final class MemoryStore {
    // All state, the sessions' too, is guarded by this.
    private final Map<Office.Shelf, Map<String, String>> shelves = new HashMap<>();
    private final List<Session> sessions = new ArrayList<>();
    private final List<Candidacy> candidacies = new ArrayList<>();
    private @Nullable Term term;

    private record Candidacy(Session session, NimbusInfo nimbus, ClusterStore.Candidate candidate) {}

    /** Opens a daemon's session. */
    public synchronized ClusterStore connect() {
        Session session = new Session();
        sessions.add(session);
        return session;
    }

    private void changed() {
        List<SupervisorInfo> supervisors = sessions.stream()
                .flatMap(session -> session.registered.stream())
                .toList();
        List<NimbusInfo> nimbuses = candidacies.stream().map(Candidacy::nimbus).toList();
        for (Session session : sessions) {
            session.supervisorWatcher.accept(supervisors);
            session.nimbusWatcher.accept(nimbuses);
        }
        if (term == null && !candidacies.isEmpty()) {
            Term next = new Term(candidacies.get(0));
            term = next;
            next.holder.candidate().elected(next);
        }
    }

    private void withdraw(Session session) {
        candidacies.removeIf(candidacy -> candidacy.session() == session);
        if (term != null && term.holder.session() == session) {
            term.holder.candidate().deposed();
            term = null;
        }
    }

    private final class Session implements ClusterStore {
        private final List<SupervisorInfo> registered = new ArrayList<>();
        private Consumer<List<SupervisorInfo>> supervisorWatcher = supervisors -> {};
        private Consumer<List<NimbusInfo>> nimbusWatcher = nimbuses -> {};

        @Override
        public void register(SupervisorInfo supervisor) {
            change(() -> registered.add(supervisor));
        }

        @Override
        public void watchSupervisors(Consumer<List<SupervisorInfo>> watcher) {
            change(() -> supervisorWatcher = watcher);
        }

        @Override
        public void watchNimbuses(Consumer<List<NimbusInfo>> watcher) {
            change(() -> nimbusWatcher = watcher);
        }

        @Override
        public void standForElection(NimbusInfo nimbus, Candidate candidate) {
            change(() -> candidacies.add(new Candidacy(this, nimbus, candidate)));
        }

        @Override
        public void close() {
            change(() -> {
                sessions.remove(this);
                withdraw(this);
            });
        }
    }

    private synchronized void change(Runnable change) {
        change.run();
        changed();
    }

    private synchronized Map<String, String> shelf(Term asking, Office.Shelf shelf) throws IOException {
        if (term != asking) {
            throw new IOException("This Nimbus no longer leads");
        }
        return shelves.computeIfAbsent(shelf, unused -> new HashMap<>());
    }

    private final class Term implements Office {
        private final Candidacy holder;

        Term(Candidacy holder) {
            this.holder = holder;
        }

        @Override
        public Map<String, String> readAll(Shelf shelf) throws IOException {
            synchronized (MemoryStore.this) {
                return Map.copyOf(shelf(this, shelf));
            }
        }

        @Override
        public void put(Shelf shelf, String key, String record) throws IOException {
            synchronized (MemoryStore.this) {
                shelf(this, shelf).put(key, record);
            }
        }

        @Override
        public void delete(Shelf shelf, String key) throws IOException {
            synchronized (MemoryStore.this) {
                shelf(this, shelf).remove(key);
            }
        }

        @Override
        public void resign() {
            change(() -> {
                if (term == this) {
                    withdraw(holder.session());
                    candidacies.add(holder);
                }
            });
        }
    }
}
