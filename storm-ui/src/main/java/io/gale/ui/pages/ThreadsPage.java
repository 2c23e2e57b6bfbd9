package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.UnavailableException;
import io.gale.generated.WorkerId;
import io.gale.ui.insight.ThreadGroups;
import org.apache.storm.thrift.TException;

/** A thread dump of one worker, taken for this page. */
public record ThreadsPage(WorkerId worker, String dump, ThreadGroups threads) implements Page {
    static ThreadsPage load(Control.Iface nimbus, Visit visit) throws TException {
        try {
            String dump = nimbus.dumpWorkerThreads(visit.worker());
            return new ThreadsPage(visit.worker(), dump, ThreadGroups.of(dump));
        } catch (UnavailableException e) {
            throw TroublePage.behindNimbus(e);
        }
    }

    @Override
    public String template() {
        return "threads";
    }
}
