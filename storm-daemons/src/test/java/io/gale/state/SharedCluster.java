package io.gale.state;

import io.gale.client.LocalNimbuses;
import io.gale.cluster.Waits;
import io.gale.generated.Control;
import io.gale.text.Json;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A local cluster for the tests of a class, each of which runs one topology. */
final class SharedCluster implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private LocalCluster cluster;
    private String name;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        cluster = new LocalCluster();
    }

    @Override
    public void afterEach(ExtensionContext context) throws TException {
        cluster.killTopologyWithOpts(name, LocalCluster.KILL_NOW);
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        cluster.close();
    }

    /** Returns a builder that has the spout {@code numbers}. */
    static TopologyBuilder fed() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Feed.Spout());
        return builder;
    }

    Feed run(TopologyBuilder builder, Map<String, Object> settings) throws TException {
        name = "t-" + UUID.randomUUID();
        Map<String, Object> conf = Utils.merge(Map.of(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 100), settings);
        cluster.submitTopology(name, conf, builder.createTopology());
        return Feed.of(name);
    }

    /** Runs something before each upload of a state reaches Nimbus, until the result is closed. */
    AutoCloseable beforeEachUpload(Runnable action) throws TException {
        Map<String, Object> conf = Json.parseObject(
                cluster.getTopologyConf(cluster.getTopologySummaryByName(name).get_id()));
        Control.Iface nimbus = LocalNimbuses.of(conf).orElseThrow();
        InvocationHandler detour = (proxy, method, arguments) -> {
            if (method.getName().equals("writeState")) {
                action.run();
            }
            try {
                return method.invoke(nimbus, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        LocalNimbuses.list(conf, (Control.Iface)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Control.Iface.class}, detour));
        return () -> LocalNimbuses.list(conf, nimbus);
    }

    void deactivate() throws TException {
        cluster.deactivate(name);
    }

    void rebalance(int workers, Map<String, Integer> executors) throws TException {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(workers);
        options.set_num_executors(executors);
        options.set_wait_secs(300); // So that a drain that never ends fails the test.
        cluster.rebalance(name, options);
        Waits.await()
                .until(() -> cluster.getTopologySummaryByName(name).get_status().equals("ACTIVE"));
    }

    String errors() throws TException {
        return cluster.getTopologyInfoByName(name).get_errors().toString();
    }
}
