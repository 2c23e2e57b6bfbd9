package io.gale.cli.base;

import io.gale.generated.Control;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command that talks to the leading Nimbus. */
public abstract class NimbusCommand extends ConfiguredCommand {
    private @Nullable LeaderLine line;

    /** Refuses bad arguments before any connection is tried. */
    protected void checkArguments() {}

    protected abstract void run(Control.Iface nimbus) throws Exception;

    /**
     * Has each later call wait through a restart or an election, and be made again. For commands that only watch.
     *
     * @param news is given a sentence when Nimbus is lost, and another when it is back
     */
    protected final void outlastNimbus(Consumer<String> news) {
        Objects.requireNonNull(line).persist(news);
    }

    @Override
    protected final void run() throws Exception {
        checkArguments();
        try (LeaderLine leader = new LeaderLine(clientConf())) {
            line = leader;
            run(leader.nimbus());
        }
    }
}
