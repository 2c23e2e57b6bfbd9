package io.gale.cluster;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that all states of one topology are made of, by namespace. */
public record StateManifest(Map<String, Log> namespaces) {
    /** That of a topology that has stored nothing. */
    public static final StateManifest EMPTY = new StateManifest(Map.of());

    /**
     * One state.
     *
     * @param version the number of writes that have taken effect
     * @param segments oldest first
     */
    public record Log(long version, List<StoredFile> segments) {
        /** Returns the log with a segment in place of all but the oldest few. */
        public Log append(int kept, StoredFile segment) {
            return new Log(
                    version + 1,
                    Stream.concat(segments.stream().limit(kept), Stream.of(segment))
                            .toList());
        }

        public StoredFile newest() {
            return segments.get(segments.size() - 1);
        }
    }

    /** Returns a state, which is empty if it was never written. */
    public Log logOf(String namespace) {
        return namespaces.getOrDefault(namespace, new Log(0, List.of()));
    }

    /** Returns this with some states replaced. */
    public StateManifest with(Map<String, Log> changed) {
        Map<String, Log> all = new TreeMap<>(namespaces);
        all.putAll(changed);
        return new StateManifest(all);
    }
}
