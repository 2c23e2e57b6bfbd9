package io.gale.local;

import static io.gale.cluster.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.blob.AccessText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.blobstore.AtomicOutputStream;
import org.apache.storm.blobstore.ClientBlobStore;
import org.apache.storm.blobstore.InputStreamWithMeta;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KeyAlreadyExistsException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlobStoreTest {
    private static final SettableBlobMeta OPEN = new SettableBlobMeta(List.of());

    /** By topology name: the context of each time that its spout was opened. */
    private static final Map<String, List<TopologyContext>> OPENED = new ConcurrentHashMap<>();

    private static LocalCluster cluster;
    private static ClientBlobStore store;

    static final class Witness extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            OPENED.get((String) conf.get(Config.TOPOLOGY_NAME)).add(context);
        }

        @Override
        public void nextTuple() {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster();
        store = Utils.getClientBlobStore(Utils.readStormConfig());
    }

    @AfterAll
    static void stop() throws Exception {
        store.close();
        cluster.close();
    }

    @Test
    void createsReadsUpdatesAndDeletes() throws Exception {
        SettableBlobMeta meta = new SettableBlobMeta(AccessText.parse("u:zoë:rw,o::r"));
        write(store.createBlob("größe 1", meta), "one");
        InputStreamWithMeta begun = store.getBlob("größe 1");
        write(store.updateBlob("größe 1"), "");

        assertThat(begun).hasContent("one");
        assertThat(store.getBlob("größe 1")).isEmpty();
        ReadableBlobMeta stored = store.getBlobMeta("größe 1");
        assertThat(stored.get_version()).isGreaterThan(begun.getVersion());
        assertThat(AccessText.format(stored.get_settable().get_acl())).isEqualTo("u:zoë:rw-,o::r--");
        assertThat(store.getRemoteBlobstoreUpdateTime()).isEqualTo(stored.get_version());
        assertThat(store.listKeys()).toIterable().contains("größe 1");
        assertThat(store.updateBlobReplication("größe 1", 2)).isOne();
        assertThatThrownBy(() -> store.createBlob("größe 1", OPEN)).isInstanceOf(KeyAlreadyExistsException.class);

        store.deleteBlob("größe 1");
        assertThatThrownBy(() -> store.getBlob("größe 1")).isInstanceOf(KeyNotFoundException.class);
    }

    @Test
    void aCancelledUploadLeavesNothingAndOfTwoCreationsOneWins() throws Exception {
        try (AtomicOutputStream cancelled = store.createBlob("raced", OPEN)) {
            cancelled.write(1);
            cancelled.cancel();
        }
        assertThat(store.isRemoteBlobExists("raced")).isFalse();

        AtomicOutputStream slower = store.createBlob("raced", OPEN);
        write(store.createBlob("raced", OPEN), "first");
        assertThatThrownBy(() -> write(slower, "second")).hasMessageContaining("exists already");
        assertThat(store.getBlob("raced")).hasContent("first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "../up", "/etc/passwd", "a/b", "a\0b"})
    void neitherAKeyNorALocalNameCanLeadOutOfItsFolder(String name) {
        assertThatThrownBy(() -> cluster.beginCreateBlob(name, OPEN)).hasMessageContaining("not a valid blob key");
        assertThatThrownBy(() -> submit("bad", Map.of("k", Map.of("localname", name))))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining("plain file name");
    }

    @Test
    void refusesAMissingBlobAndANameThatIsTaken() {
        assertThatThrownBy(() -> submit("bad", Map.of("absent", Map.of()))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> submit("bad", Map.of("k", Map.of("localname", "resources"))))
                .hasMessageContaining("another localname");
    }

    @Test
    void workersSeeUpdatesAndKeepTheLastGoodArchive() throws Exception {
        write(store.createBlob("words", OPEN), "one");
        writeZip(store.createBlob("model", OPEN), "inner.txt", "first");
        List<TopologyContext> opened =
                submit("live", Map.of("words", Map.of(), "model", Map.of("localname", "m", "uncompress", true)));
        await().until(() -> opened.size() == 1);
        Path folder = Path.of(opened.get(0).getCodeDir());
        assertThat(folder.resolve("words")).hasContent("one");
        assertThat(folder.resolve("m/inner.txt")).hasContent("first");

        write(store.updateBlob("words"), "two");
        writeZip(store.updateBlob("model"), "inner.txt", "second");
        await().until(() -> opened.get(0)
                .getBlobToLastKnownVersion()
                .equals(Map.of(
                        "words",
                        store.getBlobMeta("words").get_version(),
                        "model",
                        store.getBlobMeta("model").get_version())));
        assertThat(folder.resolve("words")).hasContent("two");

        writeZip(store.updateBlob("model"), "../escaped", "third");
        await().until(() ->
                cluster.getTopologyInfoByName("live").get_errors().toString().contains("leads out of its folder"));
        assertThat(folder.resolve("m/inner.txt")).hasContent("second");
        assertThat(opened).hasSize(1);

        assertThatThrownBy(() -> store.deleteBlob("words")).hasMessageContaining("The topology live uses");
        cluster.killTopologyWithOpts("live", LocalCluster.KILL_NOW);
        store.deleteBlob("words");
    }

    @Test
    void anUpdateRestartsTheWorkersThatAskForThat() throws Exception {
        write(store.createBlob("rules", OPEN), "one");
        List<TopologyContext> opened = submit("restarted", Map.of("rules", Map.of("workerRestart", true)));
        await().until(() -> opened.size() == 1);

        write(store.updateBlob("rules"), "two");

        await().until(() -> opened.size() == 2);
        assertThat(Path.of(opened.get(1).getCodeDir(), "rules")).hasContent("two");
    }

    private static List<TopologyContext> submit(String name, Map<String, Object> blobs) throws TException {
        OPENED.put(name, new CopyOnWriteArrayList<>());
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("witness", new Witness());
        cluster.submitTopology(name, Map.of(Config.TOPOLOGY_BLOBSTORE_MAP, blobs), builder.createTopology());
        return OPENED.get(name);
    }

    private static void write(OutputStream blob, String text) throws IOException {
        try (blob) {
            blob.write(text.getBytes(UTF_8));
        }
    }

    private static void writeZip(OutputStream blob, String entry, String text) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(blob);
        zip.putNextEntry(new ZipEntry(entry));
        write(zip, text);
    }
}
