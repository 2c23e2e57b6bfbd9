package org.apache.storm.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A {@link TestWordCounter} whose words come as UTF-8 bytes. */
public class TestWordBytesCounter extends TestWordCounter {
    private static final long serialVersionUID = 1;

    public TestWordBytesCounter() {}

    @Override
    protected @Nullable String getTupleValue(Tuple tuple, int index) {
        return new String(tuple.getBinary(index), UTF_8);
    }
}
