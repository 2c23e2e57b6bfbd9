package io.gale.simulation;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Calls between hosts. A request or its reply may be late or lost, and the caller cannot tell which it was. */
public final class Network {
    private static final long REPLY_TIMEOUT_MILLIS = 15_000;

    private final Timeline timeline;

    /** By host, the time at which it is back. */
    private final Map<String, Long> cutOffUntil = new HashMap<>();

    private final Map<String, Long> leftWithZooKeeperUntil = new HashMap<>();
    private double lateness;
    private double loss;

    /** What a callee does with a request. It may reply later, and an empty reply is a refusal. */
    public interface Service<T> {
        void serve(Consumer<Optional<T>> reply);
    }

    Network(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Makes a call, whose outcome is told once. Returns a way to hang up. */
    public <T> Runnable call(Life caller, Life callee, Service<T> service, Consumer<Optional<T>> outcome) {
        Call<T> call = new Call<>(caller, outcome);
        Consumer<Optional<T>> reply = answer -> send(callee, caller, call, () -> call.end(answer));
        send(caller, callee, call, () -> {
            if (callee.isAlive()) {
                callee.run(() -> service.serve(reply));
            } else {
                reply.accept(Optional.empty());
            }
        });
        timeline.after(REPLY_TIMEOUT_MILLIS, call::fail);
        return call::fail;
    }

    public boolean reachesZooKeeper(Life life) {
        return !lasts(cutOffUntil, life);
    }

    public boolean connects(Life one, Life other) {
        return reachesHosts(one) && reachesHosts(other);
    }

    /** Sets the shares of messages that take up to 3 s, and that break their connection. */
    void degrade(double late, double lost) {
        lateness = late;
        loss = lost;
    }

    void cutOff(String host, long millis) {
        cutOffUntil.merge(host, timeline.now() + millis, Math::max);
    }

    void cutOffFromAllButZooKeeper(String host, long millis) {
        leftWithZooKeeperUntil.merge(host, timeline.now() + millis, Math::max);
    }

    private void send(Life from, Life to, Call<?> call, Runnable arrive) {
        if (connects(from, to)) {
            int millis = timeline.between(1, timeline.happens(lateness) ? 3_000 : 5);
            timeline.after(millis, timeline.happens(loss) ? call::fail : arrive);
        }
    }

    private boolean reachesHosts(Life life) {
        return reachesZooKeeper(life) && !lasts(leftWithZooKeeperUntil, life);
    }

    private boolean lasts(Map<String, Long> until, Life life) {
        return timeline.now() < until.getOrDefault(life.host(), 0L);
    }

    private static final class Call<T> {
        private final Life caller;
        private final Consumer<Optional<T>> outcome;
        private boolean over;

        Call(Life caller, Consumer<Optional<T>> outcome) {
            this.caller = caller;
            this.outcome = outcome;
        }

        void fail() {
            end(Optional.empty());
        }

        void end(Optional<T> answer) {
            if (!over) {
                over = true;
                caller.run(() -> outcome.accept(answer));
            }
        }
    }
}
