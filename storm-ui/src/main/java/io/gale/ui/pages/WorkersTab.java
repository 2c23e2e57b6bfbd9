package io.gale.ui.pages;

import io.gale.generated.WorkerState;
import io.gale.ui.view.Table;

/** A topology's workers. */
public record WorkersTab(TopologyHead head, Table<WorkerState> workers) implements Page {
    @Override
    public String template() {
        return "topology/workers";
    }
}
