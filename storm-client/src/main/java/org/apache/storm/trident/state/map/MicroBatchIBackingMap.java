package org.apache.storm.trident.state.map;

import io.gale.trident.state.CommitGuard;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Splits large reads and writes of a store into smaller ones. */
public class MicroBatchIBackingMap<T> implements IBackingMap<T> {
    private final Options options;
    private final IBackingMap<T> delegate;

    public MicroBatchIBackingMap(Options options, IBackingMap<T> delegate) {
        this.options = options;
        this.delegate = delegate;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> values) {
        int step = options.maxMultiPutBatchSize > 0 ? options.maxMultiPutBatchSize : keys.size();
        for (int from = 0; from < keys.size(); from += step) {
            CommitGuard.checkCurrent();
            delegate.multiPut(part(keys, from, step), part(values, from, step));
        }
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        int step = options.maxMultiGetBatchSize > 0 ? options.maxMultiGetBatchSize : keys.size();
        List<T> values = new ArrayList<>(keys.size());
        for (int from = 0; from < keys.size(); from += step) {
            values.addAll(delegate.multiGet(part(keys, from, step)));
        }
        return values;
    }

    private static <E> List<E> part(List<E> all, int from, int most) {
        return new ArrayList<>(all.subList(from, from + Math.min(most, all.size() - from)));
    }

    /** The most keys in one call; 0 for no limit. */
    public static class Options implements Serializable {
        private static final long serialVersionUID = 1L;

        public int maxMultiGetBatchSize;
        public int maxMultiPutBatchSize;
    }
}
