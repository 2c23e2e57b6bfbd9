package org.apache.storm.spout;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Lets a {@link Scheme} serve where a {@link MultiScheme} is wanted. */
public class SchemeAsMultiScheme implements MultiScheme {
    private static final long serialVersionUID = 1277617896041548688L;

    public final Scheme scheme;

    public SchemeAsMultiScheme(Scheme scheme) {
        this.scheme = scheme;
    }

    @Override
    public @Nullable Iterable<List<Object>> deserialize(ByteBuffer message) {
        List<Object> values = scheme.deserialize(message);
        return values == null ? null : List.of(values);
    }

    @Override
    public Fields getOutputFields() {
        return scheme.getOutputFields();
    }
}
