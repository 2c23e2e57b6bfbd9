package io.gale.scheduler;

import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.storm.networktopography.DNSToSwitchMapping;
import org.apache.storm.scheduler.DefaultScheduler;

/** Nimbus's way to the scheduler that {@code storm.scheduler} names. One thread at a time may plan. */
public final class Scheduling implements AutoCloseable {
    static final String SCHEDULER = "storm.scheduler";
    static final String TIMEOUT_SECS = "gale.scheduler.timeout.secs";
    static final String RACKS = "storm.network.topography.plugin";

    private final Map<String, Object> conf;
    private final GuardedScheduler scheduler;
    private final DNSToSwitchMapping racks;

    private Scheduling(Map<String, Object> conf, DNSToSwitchMapping racks, GuardedScheduler scheduler) {
        this.racks = racks;
        this.conf = conf;
        this.scheduler = scheduler;
    }

    /**
     * Loads and prepares the scheduler.
     *
     * @throws ConfigException if it is missing, is no scheduler, or fails to start
     */
    public static Scheduling of(Map<String, Object> nimbusConf) {
        Settings settings = new Settings(nimbusConf);
        String name = settings.optionalText(SCHEDULER).orElse(DefaultScheduler.class.getName());
        Duration timeout = Duration.ofSeconds(settings.integer(TIMEOUT_SECS, 10));
        DNSToSwitchMapping racks = Plugins.create(RACKS, settings.text(RACKS), DNSToSwitchMapping.class);
        return new Scheduling(nimbusConf, racks, GuardedScheduler.start(name, nimbusConf, timeout));
    }

    /**
     * Runs one round. No slot is in two plans, and each is one that a node offers.
     *
     * @return a plan for every demand, by topology id
     * @throws SchedulingException if the scheduler failed, in which case nothing is to change
     */
    public Map<String, Plan> plan(List<Node> nodes, List<Demand> demands) throws SchedulingException {
        Round round = new Round(nodes, demands, conf);
        return scheduler.call(instance -> round.run(instance, racks));
    }

    /** Calls the scheduler's {@code cleanup}. */
    @Override
    public void close() {
        scheduler.close();
    }
}
