package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;

/** Adjusts each Kryo after the registrations are made. Named in {@code topology.kryo.decorators}. */
public interface IKryoDecorator {
    /** Must do the same, in the same order, in every worker. */
    void decorate(Kryo kryo);
}
