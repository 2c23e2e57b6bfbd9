package io.gale.examples.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Free loopback ports, below the range from which the kernel gives ports to outgoing connections. */
public final class Ports {
    /** Which of the JVMs that Maven runs tests in this is. */
    static final int FORK = Integer.getInteger("test.fork", 1);

    private static final int COUNT = 2_500;
    /** A port may stay unbound for long, so each JVM that runs tests has a range of its own. */
    private static final int FIRST = 10_000 + COUNT * (FORK % 8);

    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private Ports() {}

    public static int free() {
        for (int tried = 0; tried < COUNT; tried++) {
            int port = FIRST + NEXT.getAndIncrement() % COUNT;
            if (isFree(port)) {
                return port;
            }
        }
        throw new IllegalStateException("No port is free");
    }

    public static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}
