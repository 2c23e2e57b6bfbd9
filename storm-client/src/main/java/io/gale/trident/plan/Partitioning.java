package io.gale.trident.plan;

import io.gale.trident.run.Route;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;

/** How rows are spread over the tasks of the next bolt. */
public record Partitioning(Route.Aim aim, Grouping grouping) {
    /** Each partition goes to the task of the same index. */
    public static final Partitioning IDENTITY =
            new Partitioning(Route.Aim.SAME_INDEX, Grouping.direct(new NullStruct()));

    /** Each batch goes whole to one task. */
    public static final Partitioning BY_BATCH = new Partitioning(Route.Aim.BY_BATCH, Grouping.direct(new NullStruct()));

    public static Partitioning of(Grouping grouping) {
        if (grouping.is_set_direct()) {
            throw new IllegalArgumentException(
                    "Trident cannot partition by a direct grouping. Use a CustomStreamGrouping.");
        }
        return new Partitioning(Route.Aim.GROUPING, grouping);
    }
}
