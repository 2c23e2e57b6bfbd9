package io.gale.examples.hashtags.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A hashtag, and how many posts in the window have it. */
public record Ranked(String key, String spelling, long count) {
    private static final int TOP = 20;

    /** The highest counts. Ties go by key, so that the top of several tops is the top of all. */
    static List<Ranked> top(Stream<Ranked> hashtags) {
        return hashtags.sorted(
                        Comparator.comparingLong(Ranked::count).reversed().thenComparing(Ranked::key))
                .limit(TOP)
                .collect(Collectors.toCollection(ArrayList::new)); // A kind of list that Kryo knows.
    }
}
