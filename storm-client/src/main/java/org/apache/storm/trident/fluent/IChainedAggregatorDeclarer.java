package org.apache.storm.trident.fluent;

import org.apache.storm.trident.Stream;

/** A chain of aggregators. Its output is every combination of one tuple from each. */
public interface IChainedAggregatorDeclarer {
    /** Adds the chain to the stream, and returns its output. */
    Stream chainEnd();
}
