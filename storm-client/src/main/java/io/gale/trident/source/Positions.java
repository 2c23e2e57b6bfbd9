package io.gale.trident.source;

import io.gale.trident.json.StoredJson;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares positions in a partition, knowing only that the numbers in them grow as it is read. */
final class Positions {
    private Positions() {}

    /** Whether no number in the spout's position is below its counterpart in the goal, which is in JSON's types. */
    static boolean hasReached(@Nullable Object position, Object goal) {
        return position != null && covers(StoredJson.read(StoredJson.write(position)), goal);
    }

    /** Whether even its largest number is below the goal's. Any other may be lower because it is a length. */
    static boolean isBehind(@Nullable Object position, Object goal) {
        Optional<BigDecimal> at = largest(StoredJson.read(StoredJson.write(position)));
        return largest(goal)
                .filter(wanted -> at.isEmpty() || at.get().compareTo(wanted) < 0)
                .isPresent();
    }

    /** Whether a partition seems to have been read between two positions: their largest numbers differ, or they have none. */
    static boolean hasMoved(@Nullable Object before, @Nullable Object after) {
        Optional<BigDecimal> largest = largest(StoredJson.read(StoredJson.write(after)));
        return largest.isEmpty() || !largest.equals(largest(StoredJson.read(StoredJson.write(before))));
    }

    private static Optional<BigDecimal> largest(@Nullable Object json) {
        if (json instanceof Number number) {
            return Optional.of(new BigDecimal(number.toString()));
        }
        Collection<?> parts =
                json instanceof Map<?, ?> map ? map.values() : json instanceof List<?> list ? list : List.of();
        return parts.stream().flatMap(part -> largest(part).stream()).max(BigDecimal::compareTo);
    }

    private static boolean covers(@Nullable Object position, @Nullable Object goal) {
        if (position instanceof Number number && goal instanceof Number wanted) {
            return new BigDecimal(number.toString()).compareTo(new BigDecimal(wanted.toString())) >= 0;
        }
        if (position instanceof Map<?, ?> map && goal instanceof Map<?, ?> wanted) {
            return wanted.keySet().stream().allMatch(key -> covers(map.get(key), wanted.get(key)));
        }
        if (position instanceof List<?> list && goal instanceof List<?> wanted) {
            return IntStream.range(0, Math.min(list.size(), wanted.size()))
                    .allMatch(i -> covers(list.get(i), wanted.get(i)));
        }
        return true;
    }
}
