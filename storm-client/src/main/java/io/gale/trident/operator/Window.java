package io.gale.trident.operator;

import static java.util.Objects.requireNonNull;

import io.gale.trident.row.Selection;
import io.gale.window.Extent;
import io.gale.window.WindowShape;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.windowing.WindowsStore;
import org.apache.storm.trident.windowing.WindowsStoreFactory;
import org.apache.storm.trident.windowing.config.SlidingCountWindow;
import org.apache.storm.trident.windowing.config.SlidingDurationWindow;
import org.apache.storm.trident.windowing.config.TumblingCountWindow;
import org.apache.storm.trident.windowing.config.TumblingDurationWindow;
import org.apache.storm.trident.windowing.config.WindowConfig;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Runs an aggregator over windows that span batches. A batch enters them as it commits, so a retry counts once. */
public final class Window<T> implements Operator {
    /** A topology's windows are numbered in the order in which they are added. */
    public static final String NAME_PREFIX = "w";

    private static final long serialVersionUID = 1L;

    private final String name;
    private final WindowConfig shape;
    private final WindowsStoreFactory stores;
    private final Selection input;
    private final Aggregator<T> aggregator;
    private final Fields output;
    private transient @Nullable StoredWindows windows;

    /** The name tells this window's keys in the store from another's. */
    public Window(
            String name,
            WindowConfig shape,
            WindowsStoreFactory stores,
            Selection input,
            Aggregator<T> aggregator,
            Fields output) {
        this.name = name;
        this.shape = shape;
        this.stores = stores;
        this.input = input;
        this.aggregator = aggregator;
        this.output = output;
        shapeOf(shape);
    }

    @Override
    public void prepare(Host host) {
        String owner = String.join(
                WindowsStore.KEY_SEPARATOR,
                String.valueOf(host.conf().get(Config.TOPOLOGY_NAME)),
                name,
                Integer.toString(host.context().getThisTaskIndex()));
        windows = new StoredWindows(shapeOf(shape), stores.create(host.conf()), owner, System::currentTimeMillis);
        host.prepare(aggregator, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        List<Object[]> rows = new ArrayList<>();
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                rows.add(input.pick(row));
            }

            @Override
            public void finish() {
                Selection all = Selection.all(input.fields());
                Output collector = new Output(out, output);
                requireNonNull(windows).commit((Long) batch.getId(), rows, window -> {
                    T gathered = aggregator.init(batch, collector);
                    window.forEach(row -> aggregator.aggregate(gathered, all.view(row), collector));
                    aggregator.complete(gathered, collector);
                });
            }
        };
    }

    @Override
    public boolean commits() {
        return true;
    }

    @Override
    public void cleanup() {
        aggregator.cleanup();
        if (windows != null) {
            windows.close();
        }
    }

    private static WindowShape shapeOf(WindowConfig config) {
        config.validate();
        boolean count = config instanceof SlidingCountWindow || config instanceof TumblingCountWindow;
        if (!count && !(config instanceof SlidingDurationWindow || config instanceof TumblingDurationWindow)) {
            throw new IllegalArgumentException(config.getClass().getName()
                    + " is not one of the four kinds of window in " + WindowConfig.class.getPackageName() + ".");
        }
        return new WindowShape(
                new Extent(config.getWindowLength(), count), new Extent(config.getSlidingLength(), count));
    }
}
