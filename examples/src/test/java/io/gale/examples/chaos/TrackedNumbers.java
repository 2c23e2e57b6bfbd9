package io.gale.examples.chaos;

import io.gale.examples.chaos.topology.Load;
import io.gale.examples.chaos.topology.Numbers;
import io.gale.examples.chaos.topology.Tapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.thrift.TException;

/** Numbers that a plain spout tracks. Each that is acked must have arrived at least once. */
final class TrackedNumbers implements Subject {
    private final Tapes tapes;
    private final Audit audit;
    private int firstOfRound;
    private long failuresBeforeRound;

    TrackedNumbers(Path folder) throws IOException {
        tapes = Tapes.in(folder.resolve(ChaosRun.TOPOLOGY));
        audit = new Audit(tapes);
    }

    @Override
    public void submit(Client client, String name, int workers) throws TException {
        client.submit(name, workers, Numbers.topology(tapes, Load.LIGHT).createTopology());
    }

    @Override
    public Map<String, Integer> executors(int pick) {
        return Map.of(Numbers.RELAY, 1 + pick % Numbers.RELAY_TASKS);
    }

    @Override
    public void update() {
        audit.update();
    }

    @Override
    public long done() {
        return audit.acked();
    }

    @Override
    public long frontier() {
        return audit.frontier();
    }

    @Override
    public void beginRound() {
        audit.update();
        audit.takeLongestStallMillis();
        firstOfRound = audit.frontier();
        failuresBeforeRound = audit.failures();
    }

    @Override
    public long longestStallMillis() {
        return audit.takeLongestStallMillis();
    }

    @Override
    public Optional<String> replays() {
        long failed = audit.failures() - failuresBeforeRound;
        long repeated = audit.repeatedFrom(firstOfRound);
        return failed + repeated == 0
                ? Optional.empty()
                : Optional.of(failed + " numbers failed and " + repeated + " were repeated");
    }

    @Override
    public void verify() {
        audit.update();
    }

    @Override
    public String summary() {
        return "Numbers acked: %d. Failed and replayed: %d. Arrived more than once: %d."
                .formatted(audit.acked(), audit.failures(), audit.repeatedFrom(0));
    }

    @Override
    public void close() {}
}
