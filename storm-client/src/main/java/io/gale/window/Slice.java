package io.gale.window;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a stretch of entries that never change, in the order of their arrival. It makes a copy of its own
 * only when it must: to put them in that order, or because it is changed, as by a bolt that sorts its window.
 */
final class Slice<T> extends AbstractList<T> implements RandomAccess {
    private final List<Stamped<T>> entries;
    private final int from;
    private final int to;
    private final boolean inOrder;
    private volatile @Nullable List<T> copy; // A bolt may read its window with a parallel stream.

    Slice(List<Stamped<T>> entries, int from, int to, boolean inOrder) {
        this.entries = entries;
        this.from = from;
        this.to = to;
        this.inOrder = inOrder;
    }

    /** The elements that it started with, in the order of the entries. */
    List<T> unchanged() {
        return new Slice<>(entries, from, to, true);
    }

    @Override
    public int size() {
        List<T> own = copy;
        return own == null ? to - from : own.size();
    }

    @Override
    public T get(int index) {
        return inOrder && copy == null
                ? entries.get(from + Objects.checkIndex(index, to - from)).element()
                : own().get(index);
    }

    @Override
    public T set(int index, T element) {
        return own().set(index, element);
    }

    @Override
    public void add(int index, T element) {
        modCount++;
        own().add(index, element);
    }

    @Override
    public T remove(int index) {
        modCount++;
        return own().remove(index);
    }

    @Override
    protected void removeRange(int fromIndex, int toIndex) {
        modCount++;
        own().subList(fromIndex, toIndex).clear();
    }

    @Override
    public void sort(@Nullable Comparator<? super T> order) {
        own().sort(order);
    }

    private List<T> own() {
        List<T> own = copy;
        if (own == null) {
            own = new ArrayList<>(to - from);
            List<Stamped<T>> sorted = new ArrayList<>(entries.subList(from, to));
            sorted.sort(Stamped.BY_ARRIVAL);
            for (Stamped<T> entry : sorted) {
                own.add(entry.element());
            }
            copy = own;
        }
        return own;
    }
}
