package io.gale.engine;

/**
 * How far a worker is in a handover. A topology is drained when two polls in a row find every worker quiet, with
 * the same activity.
 *
 * @param connected every peer, of a prepared placement too, has answered
 * @param quiet no tuple is queued, executing or on its way to a peer
 * @param activity a number that grows whenever a tuple moves
 * @param retiring executors that the last placement took away are still being cleaned up
 */
public record EngineStatus(long epoch, boolean connected, boolean quiet, long activity, boolean retiring) {}
