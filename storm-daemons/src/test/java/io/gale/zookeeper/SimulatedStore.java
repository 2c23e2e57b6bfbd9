package io.gale.zookeeper;

import static io.gale.simulation.Invariant.A_DEPOSED_LEADER_WRITES_NOTHING;
import static io.gale.simulation.Invariant.NO_NODE_OUTGROWS_ZOOKEEPER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.MemoryStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Office;
import io.gale.cluster.SupervisorInfo;
import io.gale.simulation.Auditor;
import io.gale.simulation.Life;
import io.gale.simulation.Network;
import io.gale.simulation.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.zookeeper.client.ZKClientConfig;

/** ZooKeeper, as a {@link MemoryStore} with outages, sessions that expire and writes whose outcome is in doubt. */
public final class SimulatedStore {
    private static final long SESSION_MILLIS = 20_000;

    private final Timeline timeline;
    private final Network network;
    private final Auditor auditor;
    private final MemoryStore memory = new MemoryStore();
    private final Map<String, Session> sessions = new TreeMap<>();
    private final List<SupervisorInfo> registered = new ArrayList<>();
    private Term latestTerm;
    private long awayUntil;
    private double doubt;
    private long writes;
    private int largestRecord;

    /** Hears of an election, perhaps much later. */
    public interface Candidate {
        void elected(Office office);

        void deposed(Office office);
    }

    public SimulatedStore(Timeline timeline, Network network, Auditor auditor) {
        this.timeline = timeline;
        this.network = network;
        this.auditor = auditor;
    }

    public void register(Life life, SupervisorInfo supervisor) {
        keep(new Session(life) {
            @Override
            void enter() {
                registered.add(supervisor);
            }

            @Override
            void leave() {
                registered.remove(supervisor);
            }
        });
    }

    /** A Nimbus that is restarted ends the session of its earlier life. */
    public void standForElection(Life life, Candidate candidate) {
        expire(life.host());
        keep(new Candidacy(life, candidate));
    }

    public boolean answers(Life life) {
        return life.isAwake() && timeline.now() >= awayUntil && network.reachesZooKeeper(life);
    }

    public List<SupervisorInfo> supervisors() {
        return List.copyOf(registered);
    }

    /** Returns the process that is first in the election, if any is. It may be dead. */
    public Life leader() {
        return latestTerm != null && latestTerm.holder.open ? latestTerm.holder.life : null;
    }

    public void expire(String host) {
        Session session = sessions.get(host);
        if (session != null) {
            session.close();
        }
    }

    public void goAway(long millis) {
        awayUntil = Math.max(awayUntil, timeline.now() + millis);
    }

    /** Sets the share of writes that throw, some before they are made and some after. */
    public void doubt(double share) {
        doubt = share;
    }

    /** Returns the transactions so far that changed a record or a part of one. */
    public long writes() {
        return writes;
    }

    public int largestRecord() {
        return largestRecord;
    }

    private void keep(Session session) {
        sessions.put(session.life.host(), session);
        session.beat();
    }

    private abstract class Session {
        final Life life;
        boolean open;
        private long seenAt;

        Session(Life life) {
            this.life = life;
        }

        abstract void enter();

        abstract void leave();

        void close() {
            if (open) {
                open = false;
                leave();
            }
        }

        void beat() {
            if (answers(life)) {
                seenAt = timeline.now();
                if (!open) {
                    open = true;
                    enter();
                }
            } else if (timeline.now() - seenAt > SESSION_MILLIS) {
                close();
            }
            if (open || life.isAlive()) {
                timeline.after(timeline.between(500, 2_500), this::beat);
            }
        }
    }

    private final class Candidacy extends Session implements ClusterStore.Candidate {
        private final Candidate candidate;
        private ClusterStore connection;
        private Term term;

        Candidacy(Life life, Candidate candidate) {
            super(life);
            this.candidate = candidate;
        }

        @Override
        void enter() {
            connection = memory.connect();
            try {
                connection.standForElection(new NimbusInfo(life.host(), life.host(), 6627, 0, ""), this);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        void leave() {
            connection.close();
        }

        @Override
        public void elected(Office office) {
            Term begun = new Term(this, office);
            term = begun;
            latestTerm = begun;
            life.after(5, () -> candidate.elected(begun));
        }

        @Override
        public void deposed() {
            Term ended = term;
            latestTerm = null;
            life.after(timeline.between(5, 5_000), () -> candidate.deposed(ended));
        }
    }

    private final class Term implements Office {
        private final Candidacy holder;
        private final Office office;

        Term(Candidacy holder, Office office) {
            this.holder = holder;
            this.office = office;
        }

        @Override
        public Map<String, String> readAll(Shelf shelf) throws IOException {
            mayFail();
            return new TreeMap<>(office.readAll(shelf));
        }

        @Override
        public void put(Shelf shelf, String key, String record) throws IOException {
            mayFail();
            office.put(shelf, key, record);
            byte[] bytes = record.getBytes(UTF_8);
            List<byte[]> parts = FencedOffice.partsOf(bytes);
            for (byte[] node : parts.isEmpty() ? List.of(bytes) : parts) {
                NO_NODE_OUTGROWS_ZOOKEEPER.check(
                        node.length < ZKClientConfig.CLIENT_MAX_PACKET_LENGTH_DEFAULT, key, node.length);
            }
            largestRecord = Math.max(largestRecord, bytes.length);
            wrote(1 + parts.size());
            if (shelf == Shelf.TOPOLOGIES) {
                auditor.stored(record);
            }
            mayFail();
        }

        @Override
        public void delete(Shelf shelf, String key) throws IOException {
            mayFail();
            office.delete(shelf, key);
            wrote(1);
            if (shelf == Shelf.TOPOLOGIES) {
                auditor.removed(key);
            }
            mayFail();
        }

        @Override
        public void resign() {
            if (answers(holder.life)) {
                office.resign();
            } else {
                holder.life.after(1_000, this::resign);
            }
        }

        private void wrote(int transactions) {
            A_DEPOSED_LEADER_WRITES_NOTHING.check(latestTerm == this, holder.life.host());
            writes += transactions;
        }

        private void mayFail() throws IOException {
            if (!answers(holder.life) || timeline.happens(doubt)) {
                throw new IOException("ZooKeeper did not confirm it");
            }
        }
    }
}
