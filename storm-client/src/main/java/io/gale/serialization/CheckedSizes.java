package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.BooleanArraySerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.ObjectArraySerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.StringArraySerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import java.util.Collection;
import java.util.Map;

/**
 * Those of Kryo's serializers that allocate by themselves, and not through their input. These write the same bytes, and
 * have a {@link ValueInput} check a size before they use it.
 */
final class CheckedSizes {
    private CheckedSizes() {}

    /** Returns the checking form of a serializer that Kryo has just made for this class, or else that serializer. */
    static Serializer<?> inPlaceOf(Serializer<?> stock, Kryo kryo, Class<?> type) {
        Class<?> kind = stock.getClass();
        if (kind == CollectionSerializer.class) {
            return new OfCollection();
        }
        if (kind == MapSerializer.class) {
            return new OfMap();
        }
        if (kind == ObjectArraySerializer.class) {
            return new OfObjects(kryo, type);
        }
        if (kind == StringArraySerializer.class) {
            return new OfStrings();
        }
        return kind == BooleanArraySerializer.class ? new OfBooleans() : stock;
    }

    static final class OfCollection extends CollectionSerializer<Collection<Object>> {
        @Override
        protected Collection<Object> create(
                Kryo kryo, Input input, Class<? extends Collection<Object>> type, int size) {
            ValueInput.claimRoom(input, size);
            // The size is only a hint here, and a collection grows if its elements do come.
            return super.create(kryo, input, type, Math.min(size, input.limit() - input.position()));
        }
    }

    static final class OfMap extends MapSerializer<Map<Object, Object>> {
        @Override
        protected Map<Object, Object> create(
                Kryo kryo, Input input, Class<? extends Map<Object, Object>> type, int size) {
            ValueInput.claimElements(input, size);
            return super.create(kryo, input, type, size);
        }
    }

    private static final class OfObjects extends ObjectArraySerializer {
        OfObjects(Kryo kryo, Class<?> type) {
            super(kryo, type);
        }

        @SuppressWarnings("rawtypes") // Kryo's signature
        @Override
        public Object[] read(Kryo kryo, Input input, Class type) {
            ValueInput.claimArray(input);
            return super.read(kryo, input, type);
        }
    }

    private static final class OfStrings extends StringArraySerializer {
        @SuppressWarnings("rawtypes") // Kryo's signature
        @Override
        public String[] read(Kryo kryo, Input input, Class type) {
            ValueInput.claimArray(input);
            return super.read(kryo, input, type);
        }
    }

    private static final class OfBooleans extends BooleanArraySerializer {
        @SuppressWarnings("rawtypes") // Kryo's signature
        @Override
        public boolean[] read(Kryo kryo, Input input, Class type) {
            ValueInput.claimArray(input);
            return super.read(kryo, input, type);
        }
    }
}
