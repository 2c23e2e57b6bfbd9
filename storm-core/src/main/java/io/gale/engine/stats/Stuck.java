package io.gale.engine.stats;

import java.util.List;

/** A call into user code that has not returned for a long time. */
public record Stuck(int task, long forNanos, List<StackTraceElement> stack) {}
