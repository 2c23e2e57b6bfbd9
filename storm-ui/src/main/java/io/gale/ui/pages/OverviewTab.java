package io.gale.ui.pages;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.TopologyTimeline;
import io.gale.ui.cluster.Statistics;
import io.gale.ui.graph.Graph;
import io.gale.ui.graph.Graphs;
import io.gale.ui.view.Address;
import io.gale.ui.view.Plot;
import io.gale.ui.view.Span;
import io.gale.ui.view.Table;
import java.util.List;
import org.apache.storm.thrift.TException;

/** A topology's graph, its plots, and its components and streams over the chosen span. */
public record OverviewTab(
        TopologyHead head, Graph graph, TopologyTimeline timeline, List<Plot> plots, List<Table<?>> tables)
        implements Page {

    static Page load(Control.Iface nimbus, Visit visit, TopologyHead head, Graphs graphs) throws TException {
        if (head.is("BROKEN")) {
            return new WorkersTab(head, WorkerTables.ofTopology(head.workers(), visit));
        }
        Address here = visit.here();
        TopologyStatistics spanned = here.span() == Span.NOW
                ? head.now()
                : nimbus.getTopologyStatistics(head.name(), here.span().window, false);
        List<ComponentFigures> shown = Statistics.components(spanned, here.showsSystem());
        FigureTables tables = new FigureTables(head.id(), here);
        TopologyTimeline timeline = nimbus.getTopologyTimeline(head.id(), null, here.span().window);
        return new OverviewTab(
                head,
                graphs.draw(nimbus, head.now(), here.showsSystem()),
                timeline,
                Plots.ofSpouts(timeline),
                List.of(
                        tables.spouts(shown.stream().filter(Statistics::isSpout).toList()),
                        tables.bolts(shown.stream()
                                .filter(component -> !Statistics.isSpout(component))
                                .toList()),
                        tables.wires("Streams", graphs.wires(nimbus, spanned, here.showsSystem()), shown)));
    }

    @Override
    public String template() {
        return "topology/overview";
    }
}
