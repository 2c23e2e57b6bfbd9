package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.serialization.LoaderObjectInput;
import java.io.IOException;
import java.io.ObjectInputStream;
import org.apache.storm.utils.Utils;

/** Carries a value by Java serialization, which is slow but honours {@code writeObject} and its kin. */
public class SerializableSerializer extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object object) {
        byte[] bytes = Utils.javaSerialize(object);
        output.writeInt(bytes.length);
        output.writeBytes(bytes);
    }

    @SuppressWarnings("rawtypes") // Storm's signature
    @Override
    public Object read(Kryo kryo, Input input, Class type) {
        byte[] bytes = input.readBytes(input.readInt());
        try (ObjectInputStream in = new LoaderObjectInput(bytes, kryo.getClassLoader())) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new KryoException("Java serialization cannot read a " + type.getName(), e);
        }
    }
}
