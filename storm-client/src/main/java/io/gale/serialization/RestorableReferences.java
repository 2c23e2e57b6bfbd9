package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.OptionalSerializers.OptionalSerializer;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kryo's own references, less those that it would read as null: from a part to a whole that is made only after its
 * parts are read, as a record is.
 */
final class RestorableReferences extends MapReferenceResolver {
    private final Kryo owner;

    /** By Kryo's depth: the object that was last begun there. So those above the present depth are unfinished. */
    private final List<@Nullable Object> begun = new ArrayList<>();

    RestorableReferences(Kryo owner) {
        this.owner = owner;
    }

    @Override
    public int addWrittenObject(Object object) {
        while (begun.size() <= owner.getDepth()) {
            begun.add(null);
        }
        begun.set(owner.getDepth(), object);
        return super.addWrittenObject(object);
    }

    @Override
    public int getWrittenId(Object object) {
        int id = super.getWrittenId(object);
        if (id >= 0 && isUnfinished(object) && isMadeOfItsParts(owner.getSerializer(object.getClass()))) {
            throw new KryoException("A " + object.getClass().getName()
                    + " contains itself, and cannot be rebuilt so. Use a plain class or a changeable collection in"
                    + " its place, or make the field that leads back to it transient.");
        }
        return id;
    }

    @Override
    public void reset() {
        super.reset();
        begun.clear();
    }

    @SuppressWarnings("ReferenceEquality") // A reference is to the very object.
    private boolean isUnfinished(Object object) {
        for (int depth = Math.min(owner.getDepth(), begun.size()) - 1; depth >= 0; depth--) {
            if (begun.get(depth) == object) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMadeOfItsParts(Serializer<?> serializer) {
        return serializer instanceof RecordSerializer
                || serializer instanceof Surrogate
                || serializer instanceof ThrowableSerializer
                || serializer instanceof OptionalSerializer;
    }
}
