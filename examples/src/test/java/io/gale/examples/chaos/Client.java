package io.gale.examples.chaos;

import io.gale.examples.chaos.topology.Numbers;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.apache.storm.Config;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;

/** Calls the leading Nimbus as a user's program would, on a new connection each time. Thread-safe. */
final class Client {
    private static final int REPLY_MILLIS = 20_000;

    private final Map<String, Object> conf;
    private final byte[] jar;

    interface Call {
        void make(Nimbus.Iface nimbus) throws TException;
    }

    Client(Cluster cluster, Path home, Path folder) throws IOException {
        conf = cluster.conf();
        conf.put(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS, REPLY_MILLIS);
        Path file = folder.resolve("numbers.jar");
        String[] args = {
            "--create",
            "--file=" + file,
            "-C",
            home.resolve("examples/target/test-classes").toString(),
            Numbers.class.getPackageName().replace('.', '/')
        };
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, args) != 0) {
            throw new IOException("Cannot pack " + file);
        }
        jar = Files.readAllBytes(file);
    }

    /** The caller closes it. */
    NimbusClient connect() {
        return NimbusClient.getConfiguredClient(conf);
    }

    void call(Call call) throws TException {
        try (NimbusClient client = connect()) {
            call.make(client.getClient());
        }
    }

    void submit(String name, int workers, StormTopology topology) throws TException {
        submit(name, Map.of(Config.TOPOLOGY_WORKERS, workers), topology);
    }

    void submit(String name, Map<String, Object> settings, StormTopology topology) throws TException {
        call(nimbus -> {
            String upload = nimbus.beginFileUpload();
            nimbus.uploadChunk(upload, ByteBuffer.wrap(jar));
            nimbus.finishFileUpload(upload);
            nimbus.submitTopology(name, upload, Json.write(settings), topology);
        });
    }

    /** Kills a topology at once, if it is there. */
    void kill(String name) throws TException {
        call(nimbus -> {
            if (!nimbus.isTopologyNameAllowed(name)) {
                KillOptions options = new KillOptions();
                options.set_wait_secs(0);
                nimbus.killTopologyWithOpts(name, options);
            }
        });
    }
}
