package io.gale.ui.pages;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.TopologyTimeline;
import io.gale.ui.cluster.Statistics;
import io.gale.ui.graph.Graphs;
import io.gale.ui.insight.Condition;
import io.gale.ui.insight.ErrorGroup;
import io.gale.ui.insight.Finding;
import io.gale.ui.insight.Skew;
import io.gale.ui.view.Address;
import io.gale.ui.view.Plot;
import io.gale.ui.view.Table;
import java.util.List;
import org.apache.storm.thrift.TException;

/** One spout or bolt: its plots, its streams, its executors and its errors. */
public record ComponentPage(
        TopologyHead head,
        ComponentFigures component,
        Condition condition,
        TopologyTimeline timeline,
        List<Plot> plots,
        List<Table<?>> streams,
        Skew skew,
        Table<ExecutorFigures> executors,
        List<ErrorGroup> errors)
        implements Page {

    static ComponentPage load(Control.Iface nimbus, Visit visit, Graphs graphs) throws TException {
        Address here = visit.here();
        TopologyHead head = TopologyHead.load(nimbus, visit, visit.required("topology_id"));
        String id = visit.required("id");
        Condition condition =
                Condition.of(Statistics.component(head.now(), id), head.now().get_bottleneck());
        TopologyStatistics spanned = nimbus.getTopologyStatistics(head.name(), here.span().window, true);
        ComponentFigures component = Statistics.component(spanned, id);
        Skew skew = new Skew(component);
        TopologyTimeline timeline = nimbus.getTopologyTimeline(head.id(), id, here.span().window);
        FigureTables tables = new FigureTables(head.id(), here);
        return new ComponentPage(
                head,
                component,
                condition,
                timeline,
                skew.ofSpout() ? Plots.ofSpout(timeline) : Plots.ofBolt(timeline),
                List.of(
                        tables.wires("Inputs", graphs.wires(nimbus, spanned, here.showsSystem()), List.of(component)),
                        tables.outputs(component, skew.ofSpout())),
                skew,
                tables.executors(component, skew),
                ErrorsTab.load(nimbus, head).errors().stream()
                        .filter(group -> group.component().equals(id))
                        .toList());
    }

    /** Returns those of the topology's findings that are about this component. */
    public List<Finding> findings() {
        return head.findings().stream()
                .filter(finding -> component.get_id().equals(finding.component()))
                .toList();
    }

    @Override
    public String template() {
        return "component";
    }
}
