package org.apache.storm.trident.operation;

/** A {@link MapFunction} that is prepared and cleaned up. */
public interface OperationAwareMapFunction extends MapFunction, Operation {}
