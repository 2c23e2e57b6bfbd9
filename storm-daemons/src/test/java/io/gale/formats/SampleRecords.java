package io.gale.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.EventSampling;
import io.gale.cluster.Handover;
import io.gale.cluster.LogRequest;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Orders;
import io.gale.cluster.Rebalance;
import io.gale.cluster.Records;
import io.gale.cluster.Shape;
import io.gale.cluster.SlotReport;
import io.gale.cluster.StateManifest;
import io.gale.cluster.StateRecord;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TimedLevel;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.text.Json;
import io.gale.topology.TaskRange;
import io.gale.worker.Wire;
import io.gale.worker.WorkerLaunch;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.TopologyBuilder;

/** One small cluster's records and messages, with every member set, and the files that they name. */
final class SampleRecords {
    static final String ID = "t-1-9";
    static final byte[] JAR = "a jar".getBytes(UTF_8);
    static final byte[] BLOB = "a blob".getBytes(UTF_8);
    static final byte[] SEGMENT = "a segment".getBytes(UTF_8);
    static final ErrorReport ERROR = new ErrorReport(ID, "numbers", "é\n\tat Here", 8_000, "host", 6700);

    private static final Shape SHAPE = new Shape(
            1,
            Map.of("numbers", 1),
            "{\"topology.max.spout.pending\":5}",
            Map.of("numbers", Map.of("topology.component.cpu.pcore.percent", 1.5)));
    private static final Assignment PLACES =
            new Assignment(2, List.of(new AssignedWorker("s", "host", 6700, 64, List.of(new TaskRange(1, 2)))));
    private static final SupervisorInfo SUPERVISOR =
            new SupervisorInfo("s", "host", List.of(6700), "{\"rack\":1}", 400, 4096, 7_000, "0.1.0");

    private SampleRecords() {}

    /** Returns the records by the names of their fixtures. */
    static Map<String, Record> all() throws Exception {
        TopologyRecord topology = topology();
        Directive directive = new Directive(topology.withKillAt(77).withRebalance(rebalance()), 3);
        WorkerStatus status = new WorkerStatus(5, 6, new WorkerStatus.FinishedStep(2, Handover.Step.PAUSE, 3));
        ByteBuffer bytes = ByteBuffer.wrap(new byte[] {1, 2});
        LogRequest request = new LogRequest("r", ID, 6700, -1, 9, LogRequest.Kind.SEARCH, "worker.log", "text");
        LogRequest.Answer answer = new LogRequest.Answer(
                "r",
                bytes,
                1,
                2,
                "none",
                List.of(new LogRequest.File("worker.log", 2, 3)),
                List.of(new LogRequest.Match(1, "line")),
                "main");
        WorkerReport report = new WorkerReport(ID, 6700, status, bytes, List.of(ERROR), bytes);

        Map<String, Record> all = new TreeMap<>();
        all.put("topology.json", topology);
        all.put("blob.json", new BlobRecord("k", 7, StoredFile.of(BLOB), "o::r--", 3));
        all.put("manifest.json", manifest());
        all.put("state.json", new StateRecord(StoredFile.of(manifestFile()), 4, 9_999));
        all.put("nimbus.json", new NimbusInfo("n", "host", 6627, 6_000, "0.1.0"));
        all.put("supervisor.json", SUPERVISOR);
        all.put(
                "launch.json",
                new WorkerLaunch(ID, "s", "host", "127.0.0.1", 6700, "/code", "/pids", "{\"storm.log.dir\":\"/l\"}"));
        all.put("hello.json", new Wire.Hello(12, directive));
        all.put("orders.json", new Orders("v/1", List.of(directive), List.of(request)));
        all.put(
                "report.json",
                new SupervisorReport(
                        SUPERVISOR,
                        List.of(new SlotReport(6700, ID, status, 1, "It fell.")),
                        List.of(report),
                        List.of(answer)));
        return all;
    }

    /** Returns a record as each format has it. */
    static List<String> stored(String name) throws Exception {
        return Fixtures.texts("records", name, () -> Records.write(all().get(name)));
    }

    /** Nimbus keeps this record's class to itself. */
    static List<String> storedErrors() throws Exception {
        record Errors(List<ErrorReport> errors) {}
        return Fixtures.texts("records", "errors.json", () -> Records.write(new Errors(List.of(ERROR))));
    }

    /** Returns the content of Nimbus's files. */
    static List<byte[]> files() throws Exception {
        return List.of(definition(), settings(), JAR, BLOB, SEGMENT, manifestFile());
    }

    static byte[] manifestFile() throws Exception {
        return Fixtures.bytes(
                        "records",
                        "manifest.json",
                        () -> Records.write(manifest()).getBytes(UTF_8))
                .get(0);
    }

    private static StateManifest manifest() {
        return new StateManifest(Map.of("numbers-1", new StateManifest.Log(2, List.of(StoredFile.of(SEGMENT)))));
    }

    private static Rebalance rebalance() {
        return new Rebalance(3, SHAPE, 5, List.of("A note."));
    }

    private static TopologyRecord topology() throws Exception {
        Submission submission = new Submission(
                ID,
                "t",
                "owner",
                9_000,
                Map.of("numbers", 2),
                StoredFile.of(definition()),
                StoredFile.of(settings()),
                List.of(StoredFile.of(JAR)));
        Handover handover = Handover.begin(Assignment.NONE, PLACES, SHAPE, 3, 5, List.of("A note."))
                .resumedAfter(12)
                .at(Handover.Step.DONE);
        return TopologyRecord.submitted(submission, SHAPE, true)
                .withRevision(4)
                .withAssignment(PLACES)
                .withHandover(handover)
                .withLogLevels(Map.of("ROOT", new TimedLevel("WARN", 8, Integer.MAX_VALUE)))
                .withEventSampling(EventSampling.NONE.with("numbers", new EventSampling.Choice(true, 12.5)));
    }

    private static byte[] definition() throws Exception {
        return Fixtures.bytes("records", "definition.thrift", () -> {
                    TopologyBuilder builder = new TopologyBuilder();
                    builder.setSpout("numbers", new SampleTopologies.Numbers()).setNumTasks(2);
                    return new TSerializer().serialize(builder.createTopology());
                })
                .get(0);
    }

    private static byte[] settings() throws Exception {
        Map<String, Object> conf =
                Map.of("storm.id", ID, "topology.name", "t", "topology.acker.executors", 0, "own.key", List.of("é", 1));
        return Fixtures.bytes(
                        "records",
                        "settings.json",
                        () -> Json.write(new TreeMap<>(conf)).getBytes(UTF_8))
                .get(0);
    }
}
