package io.gale.state;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import io.gale.serialization.Kryos;
import io.gale.serialization.ValueInput;
import java.util.Map;
import org.apache.storm.task.GeneralTopologyContext;
import org.jspecify.annotations.Nullable;

/** Writes the keys and values of Gale's own states. Thread-safe. */
public final class StateCodec {
    private static final int BUFFER_BYTES = 4096;

    private final Kryo kryo;
    private final Output output = new Output(BUFFER_BYTES, -1);

    /** Uses the topology's serializers. With a context, it can also write tuples. */
    public StateCodec(Map<String, Object> conf, @Nullable GeneralTopologyContext context) {
        kryo = Kryos.forState(conf);
        if (context != null) {
            new TupleCodec(context).installIn(kryo);
            kryo.setClassLoader(new EngineTuples(kryo.getClassLoader()));
        }
    }

    /**
     * Returns the bytes of a key or value.
     *
     * @throws com.esotericsoftware.kryo.KryoException if it cannot be written whole
     */
    public synchronized byte[] write(Object object) {
        try {
            kryo.writeClassAndObject(output, object);
            return output.toBytes();
        } finally {
            kryo.reset();
            output.reset();
        }
    }

    /** Returns a new key or value from its bytes. The caller vouches for the type. */
    public synchronized Object read(byte[] bytes) {
        try {
            return kryo.readClassAndObject(new ValueInput(bytes));
        } finally {
            kryo.reset();
        }
    }
}
