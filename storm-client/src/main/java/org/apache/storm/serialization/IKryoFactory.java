package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import java.util.Map;

/** Makes each Kryo and attends its configuration. Named in {@code topology.kryo.factory}. */
public interface IKryoFactory {
    /** A new instance. */
    Kryo getKryo(Map<String, Object> conf);

    /** Called before {@code topology.kryo.register} is applied. */
    void preRegister(Kryo kryo, Map<String, Object> conf);

    /** Called after the registrations and before the decorators. */
    void postRegister(Kryo kryo, Map<String, Object> conf);

    /** Called after the decorators. */
    void postDecorate(Kryo kryo, Map<String, Object> conf);
}
