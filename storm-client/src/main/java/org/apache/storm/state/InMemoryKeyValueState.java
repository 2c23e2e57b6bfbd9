package org.apache.storm.state;

import io.gale.state.Copies;
import io.gale.state.StateCodec;
import io.gale.state.Table;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** A state in memory. A rollback also undoes changes made inside its values, if those can be serialized. Thread-safe. */
public class InMemoryKeyValueState<K, V> implements KeyValueState<K, V> {
    private final Table<K, V, Object> table;

    /** An empty state. */
    public InMemoryKeyValueState() {
        this(Map.of(), null);
    }

    InMemoryKeyValueState(@Nullable Map<String, Object> conf, @Nullable TopologyContext context) {
        table = new Table<>(new Copies<>(new StateCodec(conf == null ? Map.of() : conf, context)));
    }

    @Override
    public void put(K key, V value) {
        table.put(key, value);
    }

    @Override
    public @Nullable V get(K key) {
        return table.get(key);
    }

    @Override
    public V get(K key, V defaultValue) {
        V value = table.get(key);
        return value != null ? value : defaultValue;
    }

    @Override
    public @Nullable V delete(K key) {
        return table.delete(key);
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return table.iterator();
    }

    @Override
    public void prepareCommit(long txid) {
        table.prepare();
    }

    @Override
    public void commit(long txid) {
        table.commit();
    }

    @Override
    public void commit() {
        synchronized (table) {
            table.commit();
            table.prepare();
            table.commit();
        }
    }

    @Override
    public void rollback() {
        table.rollback();
    }

    @Override
    public String toString() {
        return StreamSupport.stream(spliterator(), false)
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "InMemoryKeyValueState{", "}"));
    }
}
