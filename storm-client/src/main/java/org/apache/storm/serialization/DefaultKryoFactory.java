package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import io.gale.serialization.ValueKryo;
import java.util.Map;

/** Makes Kryos that carry ordinary values with no registration. Extend it to adjust them. */
public class DefaultKryoFactory implements IKryoFactory {
    @Override
    public Kryo getKryo(Map<String, Object> conf) {
        return new KryoSerializableDefault();
    }

    @Override
    public void preRegister(Kryo kryo, Map<String, Object> conf) {}

    /** Storm gives Java serialization to what a decorator registers bare, so those classes may rely on it. */
    @Override
    public void postRegister(Kryo kryo, Map<String, Object> conf) {
        if (kryo instanceof KryoSerializableDefault own) {
            own.overrideDefault(true);
        }
    }

    @Override
    public void postDecorate(Kryo kryo, Map<String, Object> conf) {}

    /** The Kryo that this factory makes. */
    public static class KryoSerializableDefault extends ValueKryo {
        /** Whether classes registered from now on get Java serialization when nothing else carries them whole. */
        public void overrideDefault(boolean value) {
            allowJavaAsLastResort(value);
        }

        @SuppressWarnings("rawtypes") // Storm's signature
        @Override
        public Serializer getDefaultSerializer(Class type) {
            return super.getDefaultSerializer(type);
        }
    }
}
