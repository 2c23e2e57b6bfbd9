package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries exceptions. The JDK opens their fields only to object streams, so one is used, but for the exceptions
 * themselves and their stack frames alone: whatever else they hold goes through Kryo, and the reader refuses any other
 * class before making an instance of it.
 */
final class ThrowableSerializer extends Serializer<Throwable> {
    /** Stands in the stream for the held value of this index. */
    private record Held(int index) implements Serializable {}

    @Override
    public void write(Kryo kryo, Output output, Throwable throwable) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Object> held = new ArrayList<>();
        try (ObjectOutputStream out = new ShellOutput(bytes, held)) {
            out.writeObject(throwable);
        } catch (IOException e) {
            throw new KryoException("Cannot write a " + throwable.getClass().getName(), e);
        }
        kryo.writeObject(output, held.toArray());
        kryo.writeObject(output, bytes.toByteArray());
    }

    @Override
    public Throwable read(Kryo kryo, Input input, Class<? extends Throwable> type) {
        Object[] held = kryo.readObject(input, Object[].class);
        try (ObjectInputStream in = new ShellInput(kryo.readObject(input, byte[].class), kryo.getClassLoader(), held)) {
            return (Throwable) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new KryoException("Cannot read a " + type.getName(), e);
        }
    }

    private static boolean staysInStream(Class<?> type) {
        return Throwable.class.isAssignableFrom(type)
                || type == String.class
                || type == StackTraceElement.class
                || type == StackTraceElement[].class
                || type == Held.class;
    }

    private static final class ShellOutput extends ObjectOutputStream {
        private final List<Object> held;

        ShellOutput(ByteArrayOutputStream bytes, List<Object> held) throws IOException {
            super(bytes);
            this.held = held;
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) {
            if (staysInStream(value.getClass())) {
                return value;
            }
            held.add(value);
            return new Held(held.size() - 1);
        }
    }

    private static final class ShellInput extends LoaderObjectInput {
        private final Object[] held;

        ShellInput(byte[] bytes, ClassLoader loader, Object[] held) throws IOException {
            super(bytes, loader);
            this.held = held;
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            Class<?> type = super.resolveClass(description);
            if (!staysInStream(type)) {
                throw new InvalidClassException(
                        type.getName(),
                        "is not part of an exception; give the exception a serializer with Config.registerSerialization");
            }
            return type;
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
            throw new InvalidClassException("A proxy is not part of an exception");
        }

        @Override
        protected Object resolveObject(Object value) {
            return value instanceof Held place ? held[place.index()] : value;
        }
    }
}
