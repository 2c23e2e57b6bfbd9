package org.apache.storm.trident.spout;

/** A part of a source that is read in order, such as one partition of a Kafka topic. */
public interface ISpoutPartition {
    /** The name under which its progress is stored. */
    String getId();
}
