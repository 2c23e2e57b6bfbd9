package io.gale.window;

import java.util.List;

/**
 * All that {@link Windows} need to go on elsewhere. A store that follows a {@link WindowListener} can put one together
 * from the entries that it was told of and the latest {@link Progress}.
 *
 * @param held the entries that have entered and are not released, in any order
 * @param expired the released entries that the next window will list as expired
 */
public record Snapshot<T>(Progress progress, List<Stamped<T>> held, List<Stamped<T>> expired) {}
