package io.gale.examples.chaos;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.thrift.TException;

/** The topology that a chaos run disturbs, and the evidence of what it has done with its numbered input. */
interface Subject extends AutoCloseable {
    int NO_PORT = 0;

    void submit(Client client, String name, int workers) throws TException;

    /** The executors for a rebalance to ask for, by a random number. */
    Map<String, Integer> executors(int pick);

    /** The port of a store whose connector throws when its connection is reset, which rightly ends the worker. */
    default int storePort() {
        return NO_PORT;
    }

    /** Reads the evidence anew, and throws if it shows a wrong result. */
    void update();

    /** How much of the input is done. */
    long done();

    /** How much of the input has entered the topology. */
    long frontier();

    /** Starts the watch over one round. */
    void beginRound();

    /** The longest time for which {@link #done} stood still in this round. */
    long longestStallMillis();

    /** What this round failed or repeated, if that is something that only the loss of a worker excuses. */
    Optional<String> replays();

    /** Once the cluster is whole again, throws unless the results are all that was promised. */
    void verify() throws InterruptedException;

    String summary();

    @Override
    void close() throws IOException;
}
