package io.gale.format;

import io.gale.config.Settings;
import java.util.Map;

/**
 * The version of the serial forms of Gale's own classes inside a topology, such as Trident's bolts. The submitter's
 * release writes those, and the worker's reads them.
 */
public final class TopologyFormat {
    /** The setting that a submitter adds. Without it the format is 1, as from Storm's client. */
    public static final String SETTING = "gale.topology.format";

    /** The format that this release writes. */
    public static final int CURRENT = 1;

    private TopologyFormat() {}

    /** Refuses a topology that a later release has serialized. */
    public static void requireReadable(String name, Map<String, ?> conf) throws NewerFormatException {
        int format = new Settings(conf).integer(SETTING, 1);
        if (format > CURRENT) {
            throw new NewerFormatException("The topology " + name, format, CURRENT);
        }
    }
}
