package io.gale.drpc.server;

import static io.gale.drpc.server.TestServer.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.client.Endpoints;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ManyCallersTest {
    private static final int CALLERS = 10_000;

    /** Prints its ports, and ends with its standard input. */
    static final class SmallServer {
        public static void main(String[] args) throws IOException {
            try (DrpcServer server =
                    DrpcServer.start(Map.of("drpc.port", 0, "drpc.invocations.port", 0, "drpc.http.port", -1))) {
                System.out.println(server.port() + " " + server.invocationsPort());
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void tenThousandCallersWaitInAHeapOf48Megabytes() throws Exception {
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallServer.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<Endpoints.Connection> connections = new ArrayList<>();
        try (BufferedReader output = server.inputReader(UTF_8)) {
            String[] ports = output.readLine().split(" ", 2);
            List<DistributedRPC.Client> callers = new ArrayList<>();
            for (int i = 0; i < CALLERS; i++) {
                connections.add(Endpoints.open(Map.of(), HOST, Integer.parseInt(ports[0])));
                callers.add(new DistributedRPC.Client(connections.get(i).protocol()));
                callers.get(i).send_execute("f", "caller " + i);
            }
            connections.add(Endpoints.open(Map.of(), HOST, Integer.parseInt(ports[1])));
            answerOnceAllWait(new DistributedRPCInvocations.Client(
                    connections.get(CALLERS).protocol()));
            for (int i = 0; i < CALLERS; i++) {
                assertThat(callers.get(i).recv_execute()).isEqualTo("caller " + i + "!");
            }
        } finally {
            server.destroyForcibly();
            connections.forEach(Endpoints.Connection::close);
        }
    }

    private static void answerOnceAllWait(DistributedRPCInvocations.Client spout) throws Exception {
        List<DRPCRequest> requests = new ArrayList<>();
        while (requests.size() < CALLERS) {
            DRPCRequest request = spout.fetchRequest("f");
            if (!request.get_request_id().isEmpty()) {
                requests.add(request);
            }
        }
        for (DRPCRequest request : requests) {
            spout.result(request.get_request_id(), request.get_func_args() + "!");
        }
    }
}
