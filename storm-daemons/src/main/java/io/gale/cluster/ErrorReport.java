package io.gale.cluster;

/** Something that user code threw or reported, or that ended a worker. Its text is cut to a bounded length. */
public record ErrorReport(String topologyId, String component, String text, long atMillis, String host, int port) {
    /** Stands for the component where none is to blame. */
    public static final String SYSTEM = "__system";

    private static final int MAX_CHARS = 16_000;

    public ErrorReport {
        if (text.length() > MAX_CHARS) {
            // Keeps both ends, since a trace names its root cause last.
            String gap = "\n\t...\n";
            int half = (MAX_CHARS - gap.length()) / 2;
            text = text.substring(0, half) + gap + text.substring(text.length() - half);
        }
    }
}
