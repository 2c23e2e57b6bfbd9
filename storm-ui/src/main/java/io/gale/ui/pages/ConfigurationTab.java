package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.text.Json;
import io.gale.text.Secrets;
import io.gale.topology.Components;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a topology runs with, without their secrets.
 *
 * @param own those that differ from the cluster's
 * @param ofComponents those that components set for themselves, by component
 */
public record ConfigurationTab(
        TopologyHead head,
        Map<String, @Nullable Object> own,
        Map<String, Map<String, @Nullable Object>> ofComponents,
        Map<String, @Nullable Object> inherited)
        implements Page {

    static ConfigurationTab load(Control.Iface nimbus, TopologyHead head) throws TException {
        Map<String, Object> inherited = new TreeMap<>(Json.parseObject(nimbus.getNimbusConf()));
        Map<String, Object> own = new TreeMap<>(head.conf());
        own.entrySet().removeIf(setting -> Objects.equals(setting.getValue(), inherited.get(setting.getKey())));
        inherited.keySet().removeAll(own.keySet());
        Map<String, Map<String, @Nullable Object>> ofComponents = new TreeMap<>();
        Components.of(nimbus.getUserTopology(head.id()))
                .forEach((id, component) -> ofComponents.put(id, Secrets.hideIn(Components.conf(component))));
        ofComponents.values().removeIf(Map::isEmpty);
        return new ConfigurationTab(head, Secrets.hideIn(own), ofComponents, Secrets.hideIn(inherited));
    }

    @Override
    public String template() {
        return "topology/configuration";
    }
}
