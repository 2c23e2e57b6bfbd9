package io.gale.trident.run;

import static java.util.Objects.requireNonNull;

import io.gale.trident.operator.Output;
import io.gale.trident.operator.Sink;
import io.gale.trident.row.BatchTags;
import io.gale.trident.source.Order;
import io.gale.trident.source.Reader;
import io.gale.trident.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The tasks of a Trident spout. They emit when the master says so, which makes them a bolt. */
public final class SourceBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final String stream;
    private final int indexInGroup;
    private final Source source;
    private final Fields fields;
    private final List<Route> routes;

    private transient OutputCollector collector;
    private transient Reader reader;
    private transient List<Outlet> outlets;

    /** The latest try at each batch that this task has emitted and not yet heard the success of. */
    private transient NavigableMap<Long, TransactionAttempt> emitted;

    private transient long succeeded;

    public SourceBolt(String stream, int indexInGroup, Source source, Fields fields, List<Route> routes) {
        this.stream = stream;
        this.indexInGroup = indexInGroup;
        this.source = source;
        this.fields = fields;
        this.routes = routes;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        outlets = routes.stream()
                .map(route -> new Outlet(route, context, collector))
                .toList();
        emitted = new TreeMap<>();
        reader = source.reader(stream, conf, context);
    }

    @Override
    public void execute(Tuple input) {
        try {
            switch (input.getSourceStreamId()) {
                case Messages.BATCH -> emit(input);
                case Messages.COMMIT -> commit(BatchTags.attempt(Messages.tag(input)));
                case Messages.SUCCESS -> succeed(BatchTags.attempt(Messages.tag(input)));
                default -> {} // A tick.
            }
            collector.ack(input);
        } catch (ReportedFailedException | IOException e) {
            collector.reportError(e);
            collector.fail(input);
        } catch (FailedException e) {
            collector.fail(input);
        }
    }

    @Override
    public void cleanup() {
        reader.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        routes.forEach(route -> route.declare(declarer));
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return source.settings();
    }

    private void emit(Tuple message) throws IOException {
        long tag = Messages.tag(message);
        Order order = new Order(
                BatchTags.attempt(tag), Messages.number(message, 1), (Integer) own(message, 2), own(message, 3));
        announceBefore(order.oldest());
        emitted.put(BatchTags.txid(tag), order.attempt());
        Outlet.Shipment[] shipments = outlets.stream()
                .map(outlet -> outlet.begin(tag, order.attempt()))
                .toArray(Outlet.Shipment[]::new);
        reader.emit(
                order,
                new Output(
                        new Sink() {
                            @Override
                            public void accept(Object[] row) {
                                for (Outlet.Shipment shipment : shipments) {
                                    shipment.send(row);
                                }
                            }

                            @Override
                            public void reportError(Throwable error) {
                                collector.reportError(error);
                            }
                        },
                        fields));
        for (Outlet.Shipment shipment : shipments) {
            shipment.end(message, order.oldest());
        }
    }

    private void commit(TransactionAttempt attempt) {
        if (!attempt.equals(emitted.get(attempt.getTransactionId()))) {
            throw new FailedException("This task did not emit that try at the batch");
        }
        reader.commit(attempt);
    }

    private void succeed(TransactionAttempt attempt) {
        long txid = attempt.getTransactionId();
        announceBefore(txid);
        emitted.remove(txid);
        if (txid > succeeded) {
            succeeded = txid;
            reader.success(attempt);
        }
    }

    /** A master may die between recording a commit and announcing it. */
    private void announceBefore(long txid) {
        while (!emitted.isEmpty() && emitted.firstKey() < txid) {
            succeed(emitted.firstEntry().getValue());
        }
    }

    private Object own(Tuple message, int field) {
        return ((List<?>) requireNonNull(message.getValue(field))).get(indexInGroup);
    }
}
