package io.gale.drpc.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.drpc.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.junit.jupiter.api.Test;

class BrokerTest {
    private static final BrokerSettings SETTINGS = new BrokerSettings(Duration.ofMinutes(10), 100, 50, 1000);
    private static final Broker.Load NOTHING = new Broker.Load(0, 0, 0);

    private long now;
    private Broker broker = new Broker(SETTINGS, () -> now);

    @Test
    void spoutsTakeTurnsAndGetNoMoreThanTheyAskedFor() throws Exception {
        Spout first = new Spout("f", 2);
        Spout second = new Spout("f", 3);
        for (String args : List.of("a", "b", "c", "d", "e", "f")) {
            call("f", args);
        }
        assertThat(first.args()).containsExactly("a", "c");
        assertThat(second.args()).containsExactly("b", "d", "e");
        first.subscription.demand(3);
        assertThat(first.args()).containsExactly("a", "c", "f");
    }

    @Test
    void aRequestThatIsGivenBackRegainsItsPlace() throws Exception {
        Spout pausing = new Spout("f", 1);
        Call early = call("f", "early");
        call("f", "late");
        pausing.subscription.giveBack(List.of(early.id));
        pausing.subscription.close();
        assertThat(new Spout("f", 2).args()).containsExactly("early", "late");
        assertThat(early.outcomes).isEmpty();
    }

    @Test
    void theRequestsOfALostSpoutFailAtOnceAndQueuedOnesWaitForTheNext() throws Exception {
        Spout lost = new Spout("f", 1);
        Call taken = call("f", "taken");
        Call queued = call("f", "queued");
        pass(100);
        lost.subscription.close();
        assertThat(taken.outcomes).singleElement().asString().contains("FAILED_REQUEST", "spout");
        pass(59);
        assertThat(queued.outcomes).isEmpty();
        pass(1);
        assertThat(queued.outcomes).singleElement().asString().contains("nothing serves");
    }

    @Test
    void aFunctionThatNothingServesFailsAfterAMinute() throws Exception {
        Call call = call("typo", "x");
        pass(59);
        assertThat(call.outcomes).isEmpty();
        pass(1);
        assertThat(call.outcomes).singleElement().asString().contains("SERVER_TIMEOUT", "nothing serves", "'typo'");
        assertThat(broker.load()).isEqualTo(NOTHING);
    }

    @Test
    void aShorterTimeoutAlsoShortensTheWaitForASpout() throws Exception {
        broker = new Broker(new BrokerSettings(Duration.ofSeconds(5), 100, 50, 1000), () -> now);
        Call call = call("typo", "x");
        pass(5);
        assertThat(call.outcomes).singleElement().asString().contains("nothing serves", "5 s");
    }

    @Test
    void aServedFunctionHasTheWholeTimeout() throws Exception {
        new Spout("f", 1);
        List<Call> calls = List.of(call("f", "taken"), call("f", "queued"));
        pass(599);
        assertThat(calls).allMatch(call -> call.outcomes.isEmpty());
        pass(1);
        assertThat(calls)
                .allSatisfy(call ->
                        assertThat(call.outcomes).singleElement().asString().contains("Timed Out", "600 s"));
    }

    @Test
    void aPollingSpoutCountsAsServing() throws Exception {
        call("f", "first");
        Call second = call("f", "second");
        pass(50);
        assertThat(broker.fetchRequest("f").get_func_args()).isEqualTo("first");
        pass(50);
        assertThat(second.outcomes).isEmpty();
    }

    @Test
    void pollingForAnUnknownFunctionLeavesNothing() {
        assertThat(broker.fetchRequest("f")).isEqualTo(new DRPCRequest("", ""));
        assertThat(broker.load()).isEqualTo(NOTHING);
    }

    @Test
    void aResultFromBeforeARestartAnswersNobody() throws Exception {
        Call before = call("f", "x");
        broker = new Broker(SETTINGS, () -> now);
        Call after = call("f", "x");
        broker.result(before.id, "stale");
        assertThat(after.outcomes).isEmpty();
    }

    @Test
    void eachLimitIsNamedInItsRefusal() throws Exception {
        assertThatThrownBy(() -> call("f".repeat(256), "")).hasMessageContaining("255 characters");
        assertThatThrownBy(() -> call("", "")).hasMessageContaining("1 to 255");
        assertThatThrownBy(() -> call("f", null)).hasMessageContaining("null");
        assertThatThrownBy(() -> call("f", "é".repeat(51))).hasMessageContainingAll("100 bytes", "max_buffer_size");
        for (int i = 0; i < 10; i++) {
            call("f", "x".repeat(100));
        }
        assertThatThrownBy(() -> call("f", "x")).hasMessageContaining("heap");
        for (int i = 0; i < 40; i++) {
            call("f", "");
        }
        assertThatThrownBy(() -> call("f", "")).hasMessageContainingAll("50 requests", BrokerSettings.MAX_WAITING);
        broker.close();
        assertThatThrownBy(() -> call("f", "")).hasMessage("Server Shutting Down");
    }

    @Property(tries = 200, seed = "3")
    void everyCallerHearsOnceAndOnlyOfItsOwnRequest(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        broker = new Broker(new BrokerSettings(Duration.ofMinutes(10), 100, 1000, 100_000), () -> now);
        List<Call> calls = new ArrayList<>();
        List<Spout> spouts = new ArrayList<>();
        for (int step = 0; step < 300; step++) {
            String function = "f" + random.nextInt(3);
            int action = random.nextInt(12);
            if (action < 4) {
                calls.add(call(function, Integer.toString(calls.size())));
            } else if (action == 4 || spouts.isEmpty()) {
                spouts.add(new Spout(function, random.nextInt(4)));
            } else if (action == 5) {
                spouts.remove(random.nextInt(spouts.size())).subscription.close();
            } else if (action == 6) {
                pass(random.nextInt(100));
            } else {
                spouts.get(random.nextInt(spouts.size())).act(random);
            }
        }
        spouts.forEach(spout -> spout.subscription.close());
        pass(600);
        for (int i = 0; i < calls.size(); i++) {
            assertThat(calls.get(i).outcomes).singleElement().asString().matches("echo " + i + "|[A-Z_]+: .*");
        }
        assertThat(broker.load()).isEqualTo(NOTHING);
    }

    private Call call(String function, String args) throws DRPCExecutionException {
        Call call = new Call();
        call.id = broker.submit(function, args, call);
        return call;
    }

    private void pass(int seconds) {
        now += Duration.ofSeconds(seconds).toNanos();
        broker.expire();
    }

    private static final class Call implements Caller {
        final List<String> outcomes = new ArrayList<>();
        String id;

        @Override
        public void answer(String result) {
            outcomes.add(result);
        }

        @Override
        public void fail(DRPCExecutionException failure) {
            outcomes.add(failure.get_type() + ": " + failure.get_msg());
        }
    }

    private final class Spout {
        final List<DRPCRequest> requests = new ArrayList<>();
        final Subscription subscription;

        Spout(String function, int demand) {
            subscription = broker.subscribe(function, requests::add);
            subscription.demand(demand);
        }

        List<String> args() {
            return requests.stream().map(DRPCRequest::get_func_args).toList();
        }

        /** Asks for more, or does something to a request that it once got, whether or not that has ended. */
        void act(Random random) {
            if (requests.isEmpty() || random.nextInt(3) == 0) {
                subscription.demand(requests.size() + (long) random.nextInt(5));
                return;
            }
            DRPCRequest request = requests.get(random.nextInt(requests.size()));
            switch (random.nextInt(4)) {
                case 0 -> subscription.giveBack(List.of(request.get_request_id()));
                case 1 -> broker.failRequest(request.get_request_id());
                default -> broker.result(request.get_request_id(), "echo " + request.get_func_args());
            }
        }
    }
}
