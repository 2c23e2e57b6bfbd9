package org.apache.storm.scheduler;

import java.util.Map;

/** What a supervisor has and what its workers ask for. Memory is in MB, and CPU is 100 for each core. */
public class SupervisorResources {
    private final double totalMem;
    private final double totalCpu;
    private final Map<String, Double> totalGeneric;
    private final double usedMem;
    private final double usedCpu;
    private final Map<String, Double> usedGeneric;

    public SupervisorResources(
            double totalMem,
            double totalCpu,
            Map<String, Double> totalGeneric,
            double usedMem,
            double usedCpu,
            Map<String, Double> usedGeneric) {
        this.totalMem = totalMem;
        this.totalCpu = totalCpu;
        this.totalGeneric = Map.copyOf(totalGeneric);
        this.usedMem = usedMem;
        this.usedCpu = usedCpu;
        this.usedGeneric = Map.copyOf(usedGeneric);
    }

    public double getTotalMem() {
        return totalMem;
    }

    public double getTotalCpu() {
        return totalCpu;
    }

    public Map<String, Double> getTotalGenericResources() {
        return totalGeneric;
    }

    public double getUsedMem() {
        return usedMem;
    }

    public double getUsedCpu() {
        return usedCpu;
    }

    public Map<String, Double> getUsedGenericResources() {
        return usedGeneric;
    }

    public double getAvailableMem() {
        return totalMem - usedMem;
    }

    public double getAvailableCpu() {
        return totalCpu - usedCpu;
    }
}
