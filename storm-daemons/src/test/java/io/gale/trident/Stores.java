package io.gale.trident;

import io.gale.trident.json.StoredJson;
import java.util.List;
import org.apache.storm.trident.state.JSONOpaqueSerializer;
import org.apache.storm.trident.state.JSONTransactionalSerializer;
import org.apache.storm.trident.state.Serializer;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.map.CachedMap;
import org.apache.storm.trident.state.map.IBackingMap;
import org.apache.storm.trident.state.map.OpaqueMap;
import org.apache.storm.trident.state.map.SnapshottableMap;
import org.apache.storm.trident.state.map.TransactionalMap;

/** Map states on a {@link World}'s stores of JSON. Their writes can fail before, between and after the keys. */
@SuppressWarnings("rawtypes") // Storm's signatures
final class Stores {
    private Stores() {}

    static StateFactory opaque(World world, String name) {
        String id = world.id;
        return (conf, metrics, index, count) -> new SnapshottableMap<>(
                OpaqueMap.build(new Backing<>(World.of(id), name, new JSONOpaqueSerializer())), List.of("all"));
    }

    static StateFactory transactional(World world, String name) {
        String id = world.id;
        return (conf, metrics, index, count) -> new SnapshottableMap<>(
                TransactionalMap.build(
                        new CachedMap<>(new Backing<>(World.of(id), name, new JSONTransactionalSerializer()), 2)),
                List.of("all"));
    }

    private record Backing<T>(World world, String name, Serializer<T> serializer) implements IBackingMap<T> {
        @Override
        public List<T> multiGet(List<List<Object>> keys) {
            List<T> values = keys.stream()
                    .map(world.store(name)::get)
                    .map(json -> json == null ? null : serializer.deserialize(json))
                    .toList();
            world.risk("after a read", 12);
            return values;
        }

        @Override
        public void multiPut(List<List<Object>> keys, List<T> values) {
            for (int i = 0; i < keys.size(); i++) {
                byte[] json = serializer.serialize(values.get(i));
                world.store(name).put(List.copyOf(keys.get(i)), json);
                world.events.add("wrote " + ((List<?>) StoredJson.read(json)).get(0));
                world.risk("between writes", 12);
            }
            world.risk("after the writes", 6);
        }
    }
}
