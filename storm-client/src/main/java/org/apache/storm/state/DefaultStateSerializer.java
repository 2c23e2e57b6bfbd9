package org.apache.storm.state;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import io.gale.config.Settings;
import io.gale.serialization.FamilyKryo;
import io.gale.serialization.Kryos;
import io.gale.serialization.ValueInput;
import io.gale.state.TupleCodec;
import java.io.Serializable;
import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.serialization.SerializableSerializer;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Serializes with Kryo's own defaults, byte for byte as Storm does, so that a store that Storm filled opens here. It
 * registers the classes of {@code topology.state.kryo.register}. Thread-safe.
 */
public class DefaultStateSerializer<T> implements Serializer<T> {
    private static final long serialVersionUID = 4671172377224604446L;

    @SuppressWarnings("serial") // Settings are plain data.
    private final Map<String, Object> topoConf;

    @SuppressWarnings("serial") // An ArrayList.
    private final List<String> registrations;

    private final transient @Nullable TopologyContext context;
    private transient @Nullable Kryo kryo; // Guarded by this.

    /** Also registers these classes. With a context, it can write tuples. */
    public DefaultStateSerializer(
            Map<String, Object> topoConf, @Nullable TopologyContext context, List<Class<?>> classesToRegister) {
        this.topoConf = topoConf;
        this.context = context;
        registrations = new ArrayList<>(new Settings(topoConf).texts(Config.TOPOLOGY_STATE_KRYO_REGISTER));
        classesToRegister.forEach(type -> registrations.add(type.getName()));
    }

    /** With a context, it can write tuples. */
    public DefaultStateSerializer(Map<String, Object> topoConf, @Nullable TopologyContext context) {
        this(topoConf, context, List.of());
    }

    /** With no registrations. */
    public DefaultStateSerializer() {
        this(Map.of(), null);
    }

    @Override
    public synchronized byte[] serialize(T obj) {
        Output output = new Output(256, -1);
        try {
            kryo().writeClassAndObject(output, obj);
            return output.toBytes();
        } finally {
            kryo().reset();
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The caller vouches for the bytes.
    public synchronized T deserialize(byte[] b) {
        try {
            return (T) kryo().readClassAndObject(new ValueInput(b));
        } finally {
            kryo().reset();
        }
    }

    /** The order of registration decides the ids that are stored. */
    private Kryo kryo() {
        if (kryo == null) {
            Kryo made = new StormKryo();
            if (context != null) {
                TupleCodec tuples = new TupleCodec(context);
                tuples.installIn(made);
                made.register(TupleImpl.class, tuples);
            }
            Kryos.register(made, registrations, topoConf);
            made.register(Optional.class);
            kryo = made;
        }
        return kryo;
    }

    private static final class StormKryo extends FamilyKryo {
        StormKryo() {
            setRegistrationRequired(false);
            setClassLoader(Thread.currentThread().getContextClassLoader());
            setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        }

        /** Storm cannot store the JDK's classes that hide their fields, so there is no form to match. */
        @Override
        @SuppressWarnings("rawtypes") // Kryo's signature
        public com.esotericsoftware.kryo.Serializer getDefaultSerializer(Class type) {
            try {
                return super.getDefaultSerializer(type);
            } catch (InaccessibleObjectException | IllegalArgumentException e) {
                if (Serializable.class.isAssignableFrom(type)) {
                    return new SerializableSerializer();
                }
                throw e;
            }
        }
    }
}
