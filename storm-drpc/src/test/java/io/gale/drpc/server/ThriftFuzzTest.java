package io.gale.drpc.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.gale.generated.DrpcTasks;
import io.gale.generated.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TMemoryBuffer;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sends a running server damaged copies of every call, over its real sockets. */
class ThriftFuzzTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private final Random random = new Random(1);

    private interface Call {
        void send(TProtocol out) throws TException;
    }

    @Test
    void damagedCallsCostOnlyTheirOwnConnectionAndLittleMemory() throws Exception {
        server.serve("echo", text -> text);
        DRPCClient bystander = server.client();
        List<Call> ofTasks = List.of(
                out -> new DrpcTasks.Client(out).send_subscribe("fuzzed"),
                out -> new DrpcTasks.Client(out).send_demand(5),
                out -> new DrpcTasks.Client(out).send_giveBack(List.of("one", "two")),
                out -> new DrpcTasks.Client(out).send_settle(List.of(new Outcome("one"))),
                out -> new DrpcTasks.Client(out).send_fetchRequest("fuzzed"),
                out -> new DrpcTasks.Client(out).send_result("one", "text"),
                out -> new DrpcTasks.Client(out).send_failRequestV2("one", new DRPCExecutionException("why")));
        long before = allocatedBytes();

        for (int round = 0; round < 60; round++) {
            sendDamaged(server.get().port(), out -> new DistributedRPC.Client(out).send_execute("fuzzed", "text"));
            for (Call call : ofTasks) {
                sendDamaged(server.get().invocationsPort(), call);
            }
        }

        assertThat(allocatedBytes() - before).isLessThan(200L << 20);
        assertThat(bystander.execute("echo", "still here")).isEqualTo("still here");
    }

    private void sendDamaged(int port, Call call) throws IOException, TException {
        TMemoryBuffer content = new TMemoryBuffer(128);
        call.send(new TBinaryProtocol(content));
        byte[] frame = new byte[Integer.BYTES + content.length()];
        ByteBuffer.wrap(frame).putInt(content.length()).put(content.getArray(), 0, content.length());
        // A small byte at the head of a length makes one that is large, but within what Thrift allows.
        random.ints(1 + random.nextInt(2), 0, frame.length)
                .forEach(at -> frame[at] = (byte) (random.nextBoolean() ? random.nextInt(6) : random.nextInt()));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(frame);
            socket.shutdownOutput();
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (SocketException reset) {
            // The server has closed it with bytes unread.
        }
    }

    /** By the server's threads and every other but this one. */
    private static long allocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                        .sum()
                - threads.getCurrentThreadAllocatedBytes();
    }
}
