package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Figures;
import io.gale.generated.StatisticsWindow;
import java.util.List;
import java.util.Map;

/** A topology's last ten seconds, as a {@link Chronicle} takes them. */
public final class Observation {
    final Outline outline;
    final List<ComponentFigures> components;
    final Figures spouts;
    final Bottleneck bottleneck;
    final Map<WorkerAddress, Long> runs;

    Observation(Survey survey) {
        outline = survey.outline();
        components = GaleView.of(survey, StatisticsWindow.TEN_SECONDS);
        bottleneck = Diagnosis.of(outline, components, survey.cpuByHost());
        runs = survey.runs();
        FigureSum sum = new FigureSum(ComponentKind.SPOUT);
        for (Reading reading : survey.readings()) {
            if (reading.kind() == ComponentKind.SPOUT) {
                Tally tally = reading.in(StatisticsWindow.TEN_SECONDS);
                sum.add(tally, tally.nanos() / 1e9, reading.live());
            }
        }
        spouts = sum.toFigures();
    }
}
