package io.gale.examples.hashtags.topology;

/**
 * How far the spout has come.
 *
 * @param lastProblem why the latest skipped line was skipped, or empty
 */
public record Progress(long read, long skipped, String lastProblem, boolean ended) {}
