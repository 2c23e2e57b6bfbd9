package io.gale.examples.flaws;

import static org.awaitility.Awaitility.await;

import io.gale.client.Endpoints;
import io.gale.config.Settings;
import io.gale.generated.Control;
import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.text.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;

/** Calls Nimbus and the UI directly, without the checks that Gale's own clients make first. */
final class Operator implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int CHUNK_BYTES = 300 << 10;

    private final Endpoints.Connection connection;
    private final Control.Iface nimbus;
    private final Optional<Keyring> key;
    private final HttpClient http;
    private final int uiPort;

    Operator(Map<String, Object> conf) throws TException {
        Settings settings = new Settings(conf);
        connection = Endpoints.open(conf, HOST, settings.integer("nimbus.thrift.port"));
        nimbus = new Control.Client(connection.protocol());
        key = Keyring.of(conf);
        HttpClient.Builder client = HttpClient.newBuilder();
        key.ifPresent(ring -> client.sslContext(ring.latest().context(Audience.MEMBERS)));
        http = client.build();
        uiPort = settings.integer("ui.port");
    }

    static Map<String, Object> usingBlob(String key, Map<String, Object> options) {
        return Map.of(Config.TOPOLOGY_BLOBSTORE_MAP, Map.of(key, options));
    }

    Control.Iface nimbus() {
        return nimbus;
    }

    /** Submits {@link Bait}, and returns the name. */
    String submit(String name, byte[] jar, Map<String, Object> conf) throws TException {
        nimbus.submitTopology(name, upload(jar), Json.write(conf), Bait.topology(1));
        return name;
    }

    String submitWithArchive(String name, byte[] archive) throws TException, IOException {
        createBlob(name, archive);
        return submit(name, Packages.zipOf("empty"), usingBlob(name, Map.of("uncompress", true)));
    }

    String upload(byte[] content) throws TException {
        String token = nimbus.beginFileUpload();
        sendChunks(token, content);
        nimbus.finishFileUpload(token);
        return token;
    }

    void createBlob(String name, byte[] content) throws TException {
        String token = nimbus.beginCreateBlob(name, new SettableBlobMeta(List.of()));
        sendChunks(token, content);
        nimbus.finishBlobUpload(token);
    }

    String idOf(String name) throws TException {
        return nimbus.getTopologySummaryByName(name).get_id();
    }

    /** Waits for a topology's first error, and then kills it. */
    String whyItCannotStart(String name) throws TException {
        String id = idOf(name);
        List<ErrorInfo> errors = await().until(
                        () -> nimbus.getTopologyErrors(id).values().stream()
                                .flatMap(List::stream)
                                .toList(),
                        all -> !all.isEmpty());
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        nimbus.killTopologyWithOpts(name, atOnce);
        return errors.get(0).get_error();
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                URI.create((key.isPresent() ? "https://" : "http://") + HOST + ":" + uiPort + path));
        key.flatMap(ring -> ring.latest().file().keyInUse().token(Role.OPERATOR))
                .ifPresent(token -> request.header("Authorization", "Bearer " + token));
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        connection.close();
    }

    private void sendChunks(String token, byte[] content) throws TException {
        for (int at = 0; at < content.length; at += CHUNK_BYTES) {
            nimbus.uploadChunk(token, ByteBuffer.wrap(content, at, Math.min(CHUNK_BYTES, content.length - at)));
        }
    }
}
