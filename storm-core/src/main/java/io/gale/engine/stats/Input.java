package io.gale.engine.stats;

/** One stream that an executor takes in. */
public record Input(long executed, long acked, long failed, Timing execute, Timing process) {}
