package io.gale.testing;

import java.io.Serializable;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.utils.Utils;

/** Opens and replaces the spouts and bolts of a topology that has been built. */
public final class ComponentObjects {
    private ComponentObjects() {}

    /** A new copy of a spout or bolt. */
    public static Object read(String id, ComponentObject object) {
        if (!object.is_set_serialized_java()) {
            throw new IllegalArgumentException(
                    "\"" + id + "\" is not a serialized Java object. Build the topology with TopologyBuilder.");
        }
        return Utils.javaDeserialize(object.get_serialized_java(), Object.class);
    }

    public static ComponentObject write(Serializable component) {
        return ComponentObject.serialized_java(Utils.javaSerialize(component));
    }
}
