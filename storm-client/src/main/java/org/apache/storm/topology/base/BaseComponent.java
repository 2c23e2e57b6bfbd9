package org.apache.storm.topology.base;

import java.util.Map;
import org.apache.storm.topology.IComponent;
import org.jspecify.annotations.Nullable;

/** A component with no settings of its own. */
public abstract class BaseComponent implements IComponent {
    private static final long serialVersionUID = -892888971805729161L;

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return null;
    }
}
