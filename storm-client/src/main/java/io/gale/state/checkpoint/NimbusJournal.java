package io.gale.state.checkpoint;

import io.gale.generated.Control;
import io.gale.state.durable.StateClient;
import java.io.IOException;
import org.apache.storm.spout.CheckPointState;

/** The journal for the default state. Deciding is the one write that makes the changes of all tasks take effect. */
record NimbusJournal(StateClient client) implements Journal {
    /** Nimbus leaves no checkpoint half done. Tasks that have prepared one go by the txid. */
    @Override
    public CheckPointState recover() throws IOException {
        return new CheckPointState(client.run(Control.Iface::recoverCheckpoints), CheckPointState.State.COMMITTED);
    }

    @Override
    public long begin(long committedTxid) throws IOException {
        return client.run(Control.Iface::beginCheckpoint);
    }

    @Override
    public boolean decide(long txid) throws IOException {
        return client.run((nimbus, owner) -> nimbus.commitCheckpoint(owner, txid));
    }

    @Override
    public void end(long committedTxid) {}
}
