package io.gale.config;

import io.gale.config.Setting.Effect;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags in the {@code childopts} settings. */
public final class JvmOptions {
    /** Flags that were usual on Java 8, and with which Java 17 or 25 does not start. Any other mistake still fails. */
    private static final Pattern RETIRED = Pattern.compile("-d64|-Xincgc|-XX:[+-]?("
            + "UseConcMarkSweepGC|UseParNewGC|UseParallelOldGC|(Use)?CMS\\w+|ParallelCMSThreads|ParGCCardsPerStrideChunk"
            + "|ExplicitGCInvokesConcurrentAndUnloadsClasses|ScavengeBeforeFullGC|(Max)?PermSize"
            + "|PrintGC(DateStamps|TimeStamps|Cause|ID|Application\\w+Time)|PrintTenuringDistribution|PrintHeapAtGC"
            + "|PrintAdaptiveSizePolicy|PrintReferenceGC|PrintPromotionFailure|PrintFLSStatistics"
            + "|PrintSafepointStatistics(Count)?|UseGCLogFileRotation|NumberOfGCLogFiles|GCLogFileSize"
            + "|AggressiveOpts|UseFastAccessorMethods|UseBiasedLocking|UnlockCommercialFeatures"
            + "|UseCGroupMemoryLimitForHeap)(=\\w*)?");

    private JvmOptions() {}

    /** Returns a setting's flags, less the retired ones. A text is split at white space, and a list is not split. */
    public static List<String> of(@Nullable Object setting) {
        return words(setting).filter(RETIRED.asMatchPredicate().negate()).toList();
    }

    /** Returns the flags that {@link #of} leaves out, by the setting that has them. */
    public static SortedMap<String, List<String>> retiredIn(Map<String, ?> conf) {
        SortedMap<String, List<String>> retired = new TreeMap<>();
        conf.forEach((key, value) -> {
            if (key.endsWith(".childopts") && Setting.has(key, Effect.USED)) {
                retired.put(key, words(value).filter(RETIRED.asMatchPredicate()).toList());
            }
        });
        retired.values().removeIf(List::isEmpty);
        return retired;
    }

    private static Stream<String> words(@Nullable Object setting) {
        Stream<String> words = setting instanceof Collection<?> items
                ? items.stream().map(String::valueOf)
                : Arrays.stream(Objects.toString(setting, "").split("\\s+", -1));
        return words.filter(word -> !word.isBlank());
    }
}
