package io.gale.cluster;

import java.util.Map;
import java.util.TreeMap;

/**
 * Which of a topology's emits go to its event loggers.
 *
 * @param byComponent a component's own choice comes before that for {@link #WHOLE_TOPOLOGY}
 */
public record EventSampling(Map<String, Choice> byComponent) {
    /** Stands for every component that has no choice of its own. */
    public static final String WHOLE_TOPOLOGY = "";

    public static final EventSampling NONE = new EventSampling(Map.of());

    /** Whether events are logged, and how many in a hundred if so. */
    public record Choice(boolean enabled, double percent) {}

    /** Returns this with one more choice. One for the whole topology replaces all others. */
    public EventSampling with(String component, Choice choice) {
        Map<String, Choice> all = new TreeMap<>(component.equals(WHOLE_TOPOLOGY) ? Map.of() : byComponent);
        all.put(component, choice);
        return new EventSampling(all);
    }

    /** Returns the part of a component's emits to log, from 0 to 1. */
    public double shareOf(String component) {
        Choice choice = byComponent.getOrDefault(component, byComponent.get(WHOLE_TOPOLOGY));
        return choice != null && choice.enabled() ? choice.percent() / 100 : 0;
    }
}
