package org.apache.storm.trident.operation;

/** A {@link FlatMapFunction} that is prepared and cleaned up. */
public interface OperationAwareFlatMapFunction extends FlatMapFunction, Operation {}
