package io.gale.cli.base;

import io.gale.client.Endpoints.Connection;
import io.gale.client.Leader;
import io.gale.generated.Control;

/** A command that talks to the leading Nimbus. */
public abstract class NimbusCommand extends ConfiguredCommand {
    /** Refuses bad arguments before any connection is tried. */
    protected void checkArguments() {}

    protected abstract void run(Control.Iface nimbus) throws Exception;

    @Override
    protected final void run() throws Exception {
        checkArguments();
        try (Connection leader = Leader.connect(clientConf())) {
            run(new Control.Client(leader.protocol()));
        }
    }
}
