package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.generated.ComponentFigures;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyStatistics;
import io.gale.topology.TaskRange;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;

/** Workers that report to a Nimbus on a clock that the test turns, for a topology of "spout" and "bolt". */
final class Rig {
    static final String ID = "demo-1";

    final List<Worker> workers = new ArrayList<>();
    final List<String> errors = new ArrayList<>();
    final Map<String, Object> conf = new HashMap<>();
    String name = "demo";
    Set<String> hostsWithFreeSlots = Set.of("host");
    ClusterStatistics nimbus;
    int reports;
    private final Path folder;
    private long nanos;

    final class Worker {
        final WorkerAddress address;
        final List<FakeExecutor> executors = new ArrayList<>();
        double cpuShare;
        boolean cutOff;
        ByteBuffer lastReport;
        private final WorkerStatistics statistics = new WorkerStatistics(
                (component, text) -> errors.add(component + ": " + text), () -> nanos, () -> cpuShare);

        Worker(int port) {
            address = new WorkerAddress("host", port);
        }

        FakeExecutor start(String component, int firstTask, int lastTask) {
            FakeExecutor executor = new FakeExecutor(component, firstTask, lastTask);
            executors.add(executor);
            return executor;
        }

        void stop() {
            statistics.finish(read()).ifPresent(this::send);
            workers.remove(this);
        }

        private List<ExecutorStatistics> read() {
            return executors.stream().map(FakeExecutor::read).toList();
        }

        private void send(ByteBuffer report) {
            if (!cutOff) {
                reports++;
                lastReport = report;
                nimbus.accept(ID, address, report);
            }
        }
    }

    Rig(Path folder) {
        this.folder = folder;
        restartNimbus();
    }

    void restartNimbus() {
        nimbus = new ClusterStatistics(folder, () -> nanos);
    }

    Worker startWorker(int port) {
        Worker worker = new Worker(port);
        workers.add(worker);
        return worker;
    }

    void runSeconds(int seconds) {
        run(seconds, Duration.ofSeconds(1));
    }

    void run(int samples, Duration interval) {
        for (int sample = 0; sample < samples; sample++) {
            nanos += interval.toNanos();
            for (Worker worker : workers) {
                worker.executors.forEach(executor -> executor.run(interval));
                worker.statistics.sample(worker.read()).ifPresent(worker::send);
            }
            nimbus.retain(Map.of(
                    ID,
                    Set.copyOf(workers.stream().map(worker -> worker.address).toList())));
        }
    }

    Outline outline() {
        Map<TaskRange, String> executors = new HashMap<>();
        Map<TaskRange, WorkerAddress> places = new HashMap<>();
        for (Worker worker : workers) {
            for (FakeExecutor executor : worker.executors) {
                executors.put(executor.tasks, executor.component);
                places.put(executor.tasks, worker.address);
            }
        }
        var input = Map.of(FakeExecutor.INPUT, Grouping.shuffle(new NullStruct()));
        StormTopology topology = new StormTopology(
                Map.of("spout", new SpoutSpec(null, new ComponentCommon(Map.of(), Map.of()))),
                Map.of("bolt", new Bolt(null, new ComponentCommon(input, Map.of()))),
                Map.of());
        return new Outline(ID, name, Duration.ofNanos(nanos), topology, conf, executors, places, hostsWithFreeSlots);
    }

    TopologyStatistics describe(StatisticsWindow window) {
        return nimbus.describe(outline(), window, true);
    }

    ComponentFigures component(String id, StatisticsWindow window) {
        return describe(window).get_components().stream()
                .filter(component -> component.get_id().equals(id))
                .findAny()
                .orElseThrow();
    }

    long executed(StatisticsWindow window) {
        return component("bolt", window).get_figures().get_executed().get_total();
    }
}
