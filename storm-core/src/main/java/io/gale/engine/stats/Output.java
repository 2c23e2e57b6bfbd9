package io.gale.engine.stats;

/** One stream that an executor emits. Only spouts have acks, fails and the time to complete. */
public record Output(long emitted, long transferred, long acked, long failed, Timing complete) {}
