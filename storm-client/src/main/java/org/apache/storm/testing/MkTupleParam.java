package org.apache.storm.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a tuple of {@code Testing.testTuple} comes from. What is left null takes its default. */
public class MkTupleParam {
    private @Nullable String stream;
    private @Nullable String component;
    private @Nullable List<String> fields;

    public MkTupleParam() {}

    public @Nullable String getStream() {
        return stream;
    }

    /** The default is {@code default}. */
    public void setStream(@Nullable String stream) {
        this.stream = stream;
    }

    public @Nullable String getComponent() {
        return component;
    }

    /** The default is {@code component}. */
    public void setComponent(@Nullable String component) {
        this.component = component;
    }

    public @Nullable List<String> getFields() {
        return fields;
    }

    /** By default they are named field1, field2 and so on. */
    public void setFields(String... fields) {
        setFieldsList(new ArrayList<>(Arrays.asList(fields)));
    }

    /** Like {@link #setFields}. */
    public void setFieldsList(@Nullable List<String> fields) {
        this.fields = fields;
    }
}
