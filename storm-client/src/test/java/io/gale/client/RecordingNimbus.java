package io.gale.client;

import static org.awaitility.Awaitility.await;

import io.gale.config.ConfigFiles;
import io.gale.text.Json;
import io.gale.text.Secrets;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TSimpleServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.apache.storm.utils.Utils;

/** A Thrift server on loopback that keeps what a client sends it. It serves one connection at a time. */
final class RecordingNimbus implements AutoCloseable {
    static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();
    static final String JAR_TOKEN = "the-jar";
    static final String TAKEN_NAME = "taken";

    final List<String> calls = new CopyOnWriteArrayList<>();
    final Map<String, ByteArrayOutputStream> files = new ConcurrentHashMap<>();
    final Map<String, TException> failures = new ConcurrentHashMap<>();
    final Map<String, Object> settings = Collections.synchronizedMap(new HashMap<>(ConfigFiles.defaults()));
    final Nimbus.Iface service = (Nimbus.Iface) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Nimbus.Iface.class},
            (proxy, method, arguments) -> answer(method.getName(), arguments));
    final int port;
    volatile int leaderPort;
    volatile Map<String, Object> submittedConf;
    volatile StormTopology submittedTopology;

    private final TServer server;

    RecordingNimbus() throws TTransportException {
        TServerSocket socket = new TServerSocket(new InetSocketAddress(HOST, 0));
        port = socket.getServerSocket().getLocalPort();
        leaderPort = port;
        server = new TSimpleServer(new TServer.Args(socket)
                .transportFactory(new TFramedTransport.Factory(1 << 20))
                .processor(new Nimbus.Processor<>(service)));
        Thread thread = new Thread(server::serve, "recording-nimbus");
        thread.setDaemon(true);
        thread.start();
    }

    /** The settings that lead a client here. */
    Map<String, Object> address() {
        return new HashMap<>(Map.of("nimbus.seeds", List.of(HOST), "nimbus.thrift.port", port));
    }

    @Override
    public void close() {
        await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).until(server::isServing);
        server.stop();
    }

    private Object answer(String call, Object[] arguments) throws TException {
        calls.add(call);
        if (failures.containsKey(call)) {
            throw failures.get(call);
        }
        return switch (call) {
            case "getLeader" -> new NimbusSummary(HOST, leaderPort, 1, true, "test");
            case "getNimbusConf" -> Json.write(Secrets.hideIn(settings));
            case "isTopologyNameAllowed" -> !arguments[0].equals(TAKEN_NAME);
            case "getClusterInfo" -> new ClusterSummary(List.of(), List.of(), List.of());
            case "getTopologyInfoByName" ->
                new TopologyInfo("id", (String) arguments[0], 0, List.of(), "ACTIVE", Map.of());
            case "getBlobMeta" -> throw new KeyNotFoundException((String) arguments[0]);
            case "beginFileUpload" -> begin(JAR_TOKEN);
            case "beginCreateBlob" -> begin((String) arguments[0]);
            default -> take(call, arguments);
        };
    }

    private String begin(String key) {
        files.put(key, new ByteArrayOutputStream());
        return key;
    }

    private Void take(String call, Object[] arguments) {
        String subject = (String) arguments[0];
        switch (call) {
            case "uploadChunk", "uploadBlobChunk" ->
                files.get(subject).writeBytes(Utils.toByteArray((ByteBuffer) arguments[1]));
            case "deleteBlob", "cancelBlobUpload" -> files.remove(subject);
            case "submitTopologyWithOpts" -> {
                submittedConf = Json.parseObject((String) arguments[2]);
                submittedTopology = (StormTopology) arguments[3];
            }
            default -> {}
        }
        return null;
    }
}
