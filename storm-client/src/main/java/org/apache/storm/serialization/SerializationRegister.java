package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import java.util.ServiceLoader;

/** A library's registrations, found through {@link ServiceLoader} and made before the topology's own. */
public interface SerializationRegister {
    /** Must do the same, in the same order, in every worker. */
    void register(Kryo kryo) throws Exception;
}
