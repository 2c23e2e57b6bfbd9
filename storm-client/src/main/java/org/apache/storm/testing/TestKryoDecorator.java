package org.apache.storm.testing;

import com.esotericsoftware.kryo.Kryo;
import org.apache.storm.serialization.IKryoDecorator;

/** Registers {@link TestSerObject}. */
public class TestKryoDecorator implements IKryoDecorator {
    public TestKryoDecorator() {}

    @Override
    public void decorate(Kryo kryo) {
        kryo.register(TestSerObject.class);
    }
}
