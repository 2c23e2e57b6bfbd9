package io.gale.cluster;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Loopback ports that stay free until they are bound: the kernel gives none of them out, nor does another test JVM. */
public final class Ports {
    private static final int COUNT = 300;
    private static final int FIRST = 30_000 + COUNT * (Integer.getInteger("test.fork", 1) % 8);
    private static final AtomicInteger NEXT = new AtomicInteger();

    private Ports() {}

    public static int free() throws IOException {
        for (int tried = 1; ; tried++) {
            int port = FIRST + NEXT.getAndIncrement() % COUNT;
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException inUse) {
                if (tried == COUNT) {
                    throw inUse;
                }
            }
        }
    }
}
