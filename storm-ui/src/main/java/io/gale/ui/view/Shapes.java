package io.gale.ui.view;

import java.util.Collections;
import java.util.List;

/** Small charts as SVG paths. Each fills a box 100 high, and as wide as it says. */
public final class Shapes {
    /** The width of a {@link #sparkline}. */
    public static final int SPARKLINE_WIDTH = 240;

    /** The width that each of the {@link #bars} takes. */
    public static final int BAR_PITCH = 10;

    private Shapes() {}

    /** Returns a line through values, on a scale from zero. It is empty if there are too few. */
    public static String sparkline(List<Double> values) {
        if (values.size() < 2) {
            return "";
        }
        double most = Collections.max(values);
        StringBuilder path = new StringBuilder();
        for (int index = 0; index < values.size(); index++) {
            path.append(index == 0 ? 'M' : 'L')
                    .append(index * SPARKLINE_WIDTH / (values.size() - 1))
                    .append(' ')
                    .append(level(values.get(index), most));
        }
        return path.toString();
    }

    /** Returns a bar for each value, side by side. One path draws a thousand as quickly as ten. */
    public static String bars(List<Double> values, double most) {
        StringBuilder path = new StringBuilder();
        for (int index = 0; index < values.size(); index++) {
            if (values.get(index) > 0) {
                path.append('M')
                        .append(index * BAR_PITCH + 1)
                        .append(" 100V")
                        .append(Math.min(99, level(values.get(index), most)))
                        .append("h8V100z");
            }
        }
        return path.toString();
    }

    /** Returns how far from the top a value is. */
    public static long level(double value, double most) {
        return most <= 0 ? 100 : Math.round(100 * (1 - value / most));
    }
}
