package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** A Kryo that can write the subclasses of one class under that class's name, so that a reader needs none of them. */
public class FamilyKryo extends Kryo {
    private @Nullable Class<?> family;

    /** Applies to the subclasses that have the very same serializer as this class. */
    public final void writeSubclassesAs(Class<?> base) {
        family = base;
    }

    @Override
    @SuppressWarnings({"rawtypes", "ReferenceEquality"}) // Kryo's signature; serializers have only identity.
    public Registration writeClass(Output output, @Nullable Class type) {
        boolean member = family != null
                && type != null
                && family.isAssignableFrom(type)
                && getSerializer(type) == getSerializer(family);
        return super.writeClass(output, member ? family : type);
    }
}
