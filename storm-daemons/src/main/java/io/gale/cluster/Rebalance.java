package io.gale.cluster;

import java.util.List;

/**
 * A rebalance that was asked for and has not taken effect.
 *
 * @param number positive, and different for each of a topology's rebalances
 * @param waitSecs the longest that the drain may take
 * @param notes sentences for the operator, on what was asked for and cannot be had
 */
public record Rebalance(long number, Shape shape, int waitSecs, List<String> notes) {}
