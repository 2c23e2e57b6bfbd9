package io.gale.ui.insight;

import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Figures;
import io.gale.generated.Verdict;
import java.util.Locale;

/** The most pressing thing about a component just now. Each has a word and an icon, so colour is never the only sign. */
public enum Condition {
    STUCK("Stuck", "bad"),
    FAILING("Failing", "bad"),
    SILENT("No report", "quiet"),
    BOTTLENECK("Bottleneck", "warn"),
    BUSY("Busy", "busy"),
    HELD_BACK("Held back", "held"),
    FINE("", "good");

    /** The same limits as in Nimbus's verdict. */
    public static final double BUSY_FROM = 0.8;

    public static final double HELD_BACK_FROM = 0.25;

    public final String label;
    public final String icon;

    Condition(String label, String icon) {
        this.label = label;
        this.icon = icon;
    }

    /** Judges a component by its last ten seconds. */
    public static Condition of(ComponentFigures component, Bottleneck bottleneck) {
        Figures figures = component.get_figures();
        boolean spout = component.get_kind() == ComponentKind.SPOUT;
        long failed = figures.get_failed().get_total();
        long handled =
                Math.max(figures.get_executed().get_total(), figures.get_acked().get_total() + failed);
        boolean blamed = component.get_id().equals(bottleneck.get_component());
        if (!component.get_stuck().isEmpty()) {
            return STUCK;
        } else if (component.get_num_silent() > 0) {
            return SILENT;
        } else if (blamed && bottleneck.get_verdict() != Verdict.PENDING_LIMIT) {
            return BOTTLENECK;
        } else if (failed > 0 && failed >= Health.FAILING * handled && component.get_kind() != ComponentKind.ACKER) {
            return FAILING;
        } else if (!spout && figures.get_capacity() >= BUSY_FROM) {
            return BUSY;
        }
        return figures.get_held_back() >= HELD_BACK_FROM ? HELD_BACK : FINE;
    }

    public String css() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
