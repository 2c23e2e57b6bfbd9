package io.gale.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.text.Json;
import io.gale.trident.progress.Change;
import io.gale.trident.progress.Journal;
import io.gale.trident.progress.MemoryProgress;
import io.gale.trident.progress.PartitionLog;
import io.gale.trident.progress.ProgressStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of node of a Trident stream. A fixture is a JSON object of paths and contents, a character for each byte. */
class StoredProgressTest {
    private static final String STREAM = "s";
    private static final Set<String> PARTITIONS = Set.of("a");

    record Offset(long next) {}

    @Test
    void aStreamGoesOnWhereItWas() throws Exception {
        for (String fixture : fixtures()) {
            ProgressStore store = storeOf(Json.parseObject(fixture));
            PartitionLog log = new PartitionLog(store, STREAM, Map.of());
            assertThat(log.isInherited(0)).isTrue();
            assertThat(log.isInherited(1)).isFalse();

            Journal journal = begin(store, "later", true);

            assertThat(journal.oldest()).isEqualTo(2);
            assertThat(journal.metadata(0).before(2)).isEqualTo(10L);
            assertThat(journal.metadata(0).at(2)).isEqualTo(20L);
            assertThat(journal.start(2, List.of(20L))).hasToString("2:1");
            assertThat(log.load(PARTITIONS).get("a").before(2)).isEqualTo(new Offset(5));
            assertThat(log.reached(2, PARTITIONS)).isEqualTo(Map.of("a", 9));
            assertThat(log.tallies(0).of(2, PARTITIONS)).hasValue(4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"generation", "inherited", "reached", "emitted/0/2", "typed/user/a/1"})
    void aLaterFormatIsRefusedByNameAndLeftAsItIs(String node) throws Exception {
        String path = "/s/gale/" + node;
        Map<String, Object> nodes = new TreeMap<>(Json.parseObject(fixtures().get(0)));
        String later = node.startsWith("typed") ? "\2" : "{\"format\":2}";
        assertThat(nodes.put(path, later)).isNotNull();
        ProgressStore store = storeOf(nodes);

        assertThatThrownBy(() -> {
                    begin(store, "later", true);
                    new PartitionLog(store, STREAM, Map.of()).tallies(0);
                })
                .hasMessageContainingAll(path, "format 2", "later release")
                .hasMessageNotContaining("Repair");

        assertThat(nodesUnder(store, "")).containsEntry(path, later).containsKeys("/s/user/a/1");
    }

    private static List<String> fixtures() throws Exception {
        return Fixtures.texts("progress", "nodes.json", StoredProgressTest::write);
    }

    /** The first batch has committed, and the commit of the second has failed. */
    private static String write() throws IOException {
        ProgressStore store = storeOf(Map.of());
        Journal journal = begin(store, "earlier", false);
        PartitionLog log = new PartitionLog(store, STREAM, Map.of());
        journal.start(1, List.of(10L));
        journal.start(2, List.of(20L));
        List<Change> changes = new ArrayList<>();
        log.load(PARTITIONS).get("a").put(1, new Offset(5), changes);
        log.load(PARTITIONS).get("a").put(2, 9, changes);
        log.tallies(0).put(2, PARTITIONS, 4, 1, changes);
        log.write(journal.generations().get(0), changes);
        journal.commit();
        journal.beginGeneration(true);
        return Json.write(nodesUnder(store, "")) + "\n";
    }

    private static Journal begin(ProgressStore store, String topologyId, boolean commitBegan) throws IOException {
        Journal journal = new Journal(store, List.of(STREAM), Set.of(STREAM), Map.of(Config.STORM_ID, topologyId));
        journal.beginGeneration(commitBegan);
        return journal;
    }

    private static ProgressStore storeOf(Map<String, Object> nodes) {
        MemoryProgress store = MemoryProgress.create();
        store.discard(); // No worker is to look it up.
        nodes.forEach((path, content) ->
                store.write(Map.of(), List.of(new Change(path, ((String) content).getBytes(ISO_8859_1), false))));
        return store;
    }

    private static Map<String, String> nodesUnder(ProgressStore store, String path) throws IOException {
        Map<String, String> nodes = new TreeMap<>();
        byte[] content = store.read(path);
        if (content != null) {
            nodes.put(path, new String(content, ISO_8859_1));
        }
        for (String child : store.children(path)) {
            nodes.putAll(nodesUnder(store, path + "/" + child));
        }
        return nodes;
    }
}
