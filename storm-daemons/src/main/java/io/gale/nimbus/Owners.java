package io.gale.nimbus;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.generated.OwnerResourceSummary;
import org.apache.storm.generated.TopologySummary;
import org.jspecify.annotations.Nullable;

/** Adds up what each user's topologies take of the cluster. Gale guarantees nobody a share, so no guarantee is set. */
final class Owners {
    private Owners() {}

    /** Of one owner, who need not have a topology, or of all if that is null. */
    static List<OwnerResourceSummary> of(List<TopologySummary> topologies, @Nullable String owner) {
        Map<String, List<TopologySummary>> byOwner =
                topologies.stream().collect(Collectors.groupingBy(TopologySummary::get_owner));
        Stream<String> wanted = owner == null ? byOwner.keySet().stream().sorted() : Stream.of(owner);
        return wanted.map(name -> summary(name, byOwner.getOrDefault(name, List.of())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static OwnerResourceSummary summary(String owner, List<TopologySummary> owned) {
        OwnerResourceSummary sum = new OwnerResourceSummary(owner);
        sum.set_total_topologies(owned.size());
        sum.set_total_workers((int) total(owned, TopologySummary::get_num_workers));
        sum.set_total_executors((int) total(owned, TopologySummary::get_num_executors));
        sum.set_total_tasks((int) total(owned, TopologySummary::get_num_tasks));
        sum.set_requested_on_heap_memory(total(owned, TopologySummary::get_requested_memonheap));
        sum.set_requested_off_heap_memory(total(owned, TopologySummary::get_requested_memoffheap));
        sum.set_requested_total_memory(sum.get_requested_on_heap_memory() + sum.get_requested_off_heap_memory());
        sum.set_requested_cpu(total(owned, TopologySummary::get_requested_cpu));
        sum.set_assigned_on_heap_memory(total(owned, TopologySummary::get_assigned_memonheap));
        sum.set_assigned_off_heap_memory(total(owned, TopologySummary::get_assigned_memoffheap));
        sum.set_memory_usage(sum.get_assigned_on_heap_memory() + sum.get_assigned_off_heap_memory());
        sum.set_cpu_usage(total(owned, TopologySummary::get_assigned_cpu));
        return sum;
    }

    private static double total(List<TopologySummary> owned, ToDoubleFunction<TopologySummary> figure) {
        return owned.stream().mapToDouble(figure).sum();
    }
}
