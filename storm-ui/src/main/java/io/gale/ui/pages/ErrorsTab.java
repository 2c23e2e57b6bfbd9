package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.ui.insight.ErrorGroup;
import java.util.List;
import org.apache.storm.thrift.TException;

/** A topology's latest errors. */
public record ErrorsTab(TopologyHead head, List<ErrorGroup> errors) implements Page {
    static ErrorsTab load(Control.Iface nimbus, TopologyHead head) throws TException {
        return new ErrorsTab(head, ErrorGroup.fold(nimbus.getTopologyErrors(head.id())));
    }

    @Override
    public String template() {
        return "topology/errors";
    }
}
