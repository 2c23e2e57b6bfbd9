package org.apache.storm.topology.base;

import org.apache.storm.topology.IRichSpout;

/** A spout that needs only {@code open}, {@code nextTuple} and {@code declareOutputFields}. */
public abstract class BaseRichSpout extends BaseComponent implements IRichSpout {
    private static final long serialVersionUID = 7053278702425063125L;

    @Override
    public void close() {}

    @Override
    public void activate() {}

    @Override
    public void deactivate() {}

    @Override
    public void ack(Object msgId) {}

    @Override
    public void fail(Object msgId) {}
}
