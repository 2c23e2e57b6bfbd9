package io.gale.ui.view;

import java.util.Locale;

/** How much something should worry an operator, worst first. Each has a colour, and an icon of its own shape. */
public enum Tone {
    BAD,
    WARN,
    QUIET,
    GOOD;

    /** Returns the name of its CSS class and of its icon. */
    public String css() {
        return name().toLowerCase(Locale.ROOT);
    }
}
