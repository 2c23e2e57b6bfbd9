package io.gale.ui.cluster;

import static java.util.Comparator.comparing;

import io.gale.generated.WorkerState;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.storm.Config;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.SupervisorSummary;

/** Some supervisors, in the order of their hosts, and what they add up to. Memory is in MB, and 100 of CPU is a core. */
public record Supervisors(List<SupervisorSummary> all) {
    public static Supervisors of(ClusterSummary cluster) {
        return new Supervisors(cluster.get_supervisors().stream()
                .sorted(comparing(SupervisorSummary::get_host).thenComparing(SupervisorSummary::get_supervisor_id))
                .toList());
    }

    public Supervisors withId(String id) {
        return that(supervisor -> supervisor.get_supervisor_id().equals(id));
    }

    public Supervisors onHost(String host) {
        return that(supervisor -> supervisor.get_host().equals(host));
    }

    public boolean run(WorkerState worker) {
        return all.stream().anyMatch(each -> each.get_supervisor_id().equals(worker.get_supervisor_id()));
    }

    public int slots() {
        return count(SupervisorSummary::get_num_workers);
    }

    public int usedSlots() {
        return count(SupervisorSummary::get_num_used_workers);
    }

    public int freeSlots() {
        return count(each -> Math.max(0, each.get_num_workers() - each.get_num_used_workers()));
    }

    public double memory() {
        return amount(Supervisors::memoryOf);
    }

    public double usedMemory() {
        return amount(SupervisorSummary::get_used_mem);
    }

    /** The default scheduler ignores capacities, so one may use more than it has. That takes nothing from the others. */
    public double freeMemory() {
        return amount(each -> Math.max(0, memoryOf(each) - each.get_used_mem()));
    }

    public double cpu() {
        return amount(Supervisors::cpuOf);
    }

    public double usedCpu() {
        return amount(SupervisorSummary::get_used_cpu);
    }

    public double freeCpu() {
        return amount(each -> Math.max(0, cpuOf(each) - each.get_used_cpu()));
    }

    private Supervisors that(Predicate<SupervisorSummary> wanted) {
        return new Supervisors(all.stream().filter(wanted).toList());
    }

    private int count(ToIntFunction<SupervisorSummary> ofEach) {
        return all.stream().mapToInt(ofEach).sum();
    }

    private double amount(ToDoubleFunction<SupervisorSummary> ofEach) {
        return all.stream().mapToDouble(ofEach).sum();
    }

    private static double memoryOf(SupervisorSummary supervisor) {
        return supervisor.get_total_resources().getOrDefault(Config.SUPERVISOR_MEMORY_CAPACITY_MB, 0.0);
    }

    private static double cpuOf(SupervisorSummary supervisor) {
        return supervisor.get_total_resources().getOrDefault(Config.SUPERVISOR_CPU_CAPACITY, 0.0);
    }
}
