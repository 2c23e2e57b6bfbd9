package io.gale.supervisor;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The JVM flags that every worker starts with. The user's own come after them, and so prevail. */
final class WorkerFlags {
    private static final Pattern COLLECTOR = Pattern.compile("\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

    private WorkerFlags() {}

    /** Returns the defaults, given all the flags that the user has set anywhere. */
    static List<String> defaults(int heapMb, String usersFlags) {
        List<String> flags = new ArrayList<>();
        flags.add("-Xmx" + heapMb + "m");
        flags.add("-XX:+ExitOnOutOfMemoryError");
        // Executors' objects share lines of the card table, which every store of a reference would otherwise dirty.
        flags.add("-XX:+UseCondCardMark");
        // A JVM refuses to start with two collectors.
        if (!COLLECTOR.matcher(usersFlags).find()) {
            flags.add("-XX:+UseParallelGC");
        }
        return flags;
    }
}
