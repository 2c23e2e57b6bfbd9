package org.apache.storm.topology;

import org.apache.storm.spout.ISpout;

/** A spout that can be added to a {@link TopologyBuilder}. */
public interface IRichSpout extends ISpout, IComponent {}
