package org.apache.storm.topology.base;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IBasicBolt;

/** A basic bolt that needs only {@code execute} and {@code declareOutputFields}. */
public abstract class BaseBasicBolt extends BaseComponent implements IBasicBolt {
    private static final long serialVersionUID = 1464223135325402830L;

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context) {}

    @Override
    public void cleanup() {}
}
