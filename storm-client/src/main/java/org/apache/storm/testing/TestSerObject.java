package org.apache.storm.testing;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A value for tests of serialization. */
public class TestSerObject implements Serializable {
    private static final long serialVersionUID = 1;

    public int f1;
    public int f2;

    public TestSerObject(int f1, int f2) {
        this.f1 = f1;
        this.f2 = f2;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TestSerObject that && f1 == that.f1 && f2 == that.f2;
    }

    @Override
    public int hashCode() {
        return 31 * f1 + f2;
    }
}
