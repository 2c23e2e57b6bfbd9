package io.gale.window;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One window as it fires. Its lists are in the order of arrival and cost nothing until they are read. They stay valid
 * for good, and whoever gets them may change them.
 *
 * @param fresh the elements that were not in the window before
 * @param expired the elements that have left since the window before
 * @param start the last instant before the window; null if the length is a count
 * @param end the window's last instant
 */
public record Pane<T>(
        List<T> all,
        List<T> fresh,
        List<T> expired,
        @Nullable Long start,
        long end) {
    /** The elements of {@link #all()} in some order, whatever has been done to that list. */
    public List<T> members() {
        return all instanceof Slice<T> slice ? slice.unchanged() : List.copyOf(all);
    }
}
