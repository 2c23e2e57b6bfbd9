package org.apache.storm.topology;

import org.apache.storm.task.IBolt;

/** A bolt that anchors and acks for itself. */
public interface IRichBolt extends IBolt, IComponent {}
