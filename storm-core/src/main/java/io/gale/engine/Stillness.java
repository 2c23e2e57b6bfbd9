package io.gale.engine;

/**
 * Whether a worker has done all that it can before there is new input or time moves on. A topology is idle when its
 * workers are all still after each of two {@linkplain Engine#nudge nudges}, and have received nothing between them.
 *
 * @param started it is connected, its tasks have been told to open if they may, and its timers have caught up
 * @param still besides, every executor waits, and nothing is on its way to a peer
 * @param received a number that grows with all that its executors are sent
 * @param spoutEmits a number that grows with all that its spouts emit
 */
public record Stillness(boolean started, boolean still, long received, long spoutEmits) {}
