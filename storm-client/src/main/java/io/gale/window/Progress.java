package io.gale.window;

/**
 * Where {@link Windows} stand, apart from the elements that they hold.
 *
 * @param arrivals how many elements have been accepted
 * @param admitted how many of the held elements, oldest first, no longer wait for the watermark
 * @param shown how many of the held elements, oldest first, have been in a window
 * @param sinceTrigger how many elements count towards the next slide, if that is a count
 * @param lastEnd where the latest slide ended, if that is a duration and matters; else {@link Long#MIN_VALUE}
 * @param watermark {@link Long#MIN_VALUE} if there is none
 */
public record Progress(long arrivals, int admitted, int shown, long sinceTrigger, long lastEnd, long watermark) {}
