package io.gale.state.durable;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/** Where one state's segments are stored. */
interface Vault {
    /**
     * What is stored.
     *
     * @param version the number of writes that have taken effect
     */
    record Contents(long version, List<Segment> segments) {}

    Contents read() throws IOException;

    /**
     * Stores a segment after the oldest few of this version. It takes effect when the checkpoint is committed, or at
     * once if none is named. A write that failed may be repeated.
     *
     * @throws SupplantedException if the stored version is another
     */
    void write(long version, int kept, Segment segment, OptionalLong checkpoint) throws IOException;
}
