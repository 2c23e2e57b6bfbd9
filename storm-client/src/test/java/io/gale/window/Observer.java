package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Records windows of numbers, and checks what must hold of every sequence of them. */
final class Observer implements WindowListener<Integer> {
    /** Kept as they were handed over, so that reading them at the end shows whether they stayed valid. */
    final List<Pane<Integer>> fired = new ArrayList<>();
    /** What a store that follows the listener would have. */
    final Map<Integer, Stamped<Integer>> held = new HashMap<>();

    @Override
    public void entered(Stamped<Integer> entry) {
        assertThat(held.put(entry.element(), entry)).isNull();
    }

    @Override
    public void fired(Pane<Integer> window) {
        assertThat(window.members()).isNotEmpty().allMatch(held::containsKey);
        fired.add(window);
    }

    @Override
    public void released(Stamped<Integer> entry) {
        assertThat(held.remove(entry.element())).isEqualTo(entry);
    }

    List<List<Integer>> contents() {
        return fired.stream().map(Pane::all).toList();
    }

    /** Each window is the one before, less what has expired, plus what is new. */
    void checkDifferences() {
        List<Integer> before = List.of();
        List<Integer> everExpired = new ArrayList<>();
        for (Pane<Integer> window : fired) {
            assertThat(window.fresh()).isEqualTo(without(window.all(), before));
            assertThat(window.expired()).isSorted().containsAll(without(before, window.all()));
            assertThat(without(window.expired(), window.all())).isEqualTo(window.expired());
            everExpired.addAll(window.expired());
            before = window.all();
        }
        assertThat(everExpired).doesNotHaveDuplicates();
    }

    private static List<Integer> without(List<Integer> some, List<Integer> others) {
        return some.stream().filter(element -> !others.contains(element)).toList();
    }
}
