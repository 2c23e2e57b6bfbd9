package org.apache.storm.trident.operation.builtin;

import java.time.Instant;
import org.apache.storm.trident.operation.BaseFilter;
import org.apache.storm.trident.tuple.TridentTuple;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prints each tuple, and keeps it. */
public class Debug extends BaseFilter {
    private static final long serialVersionUID = 1L;

    private static final Logger LOG = LoggerFactory.getLogger(Debug.class);

    private final String label;
    private final boolean useLogger;

    /** Prints to standard output. */
    public Debug() {
        this(false);
    }

    /** Prints to standard output, or logs at the level DEBUG. */
    public Debug(boolean useLogger) {
        this.label = "DEBUG: ";
        this.useLogger = useLogger;
    }

    /** Prints to standard output, under a name. */
    public Debug(String name) {
        this.label = "DEBUG(" + name + "): ";
        this.useLogger = false;
    }

    @Override
    public boolean isKeep(TridentTuple tuple) {
        if (useLogger) {
            LOG.debug("{}", tuple);
        } else {
            System.out.println("<" + Instant.now() + "> " + label + tuple);
        }
        return true;
    }
}
