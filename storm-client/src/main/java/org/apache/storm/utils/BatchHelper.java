package org.apache.storm.utils;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;

/** Gathers a bolt's input until there is a full batch or a tick, then acks or fails it all together. */
public class BatchHelper {
    private static final int DEFAULT_BATCH_SIZE = 15_000;

    private final int batchSize;
    private final OutputCollector collector;
    private final List<Tuple> batch = new ArrayList<>();
    private boolean ticked;

    /** A batch size that is not positive means 15,000. */
    public BatchHelper(int batchSize, OutputCollector collector) {
        this.batchSize = batchSize > 0 ? batchSize : DEFAULT_BATCH_SIZE;
        this.collector = collector;
    }

    /** Whether the tuple is data. A tick is not, and makes the batch due. */
    public boolean shouldHandle(Tuple tuple) {
        boolean tick = TupleUtils.isTick(tuple);
        ticked |= tick;
        return !tick;
    }

    /** Adds a tuple to the batch. */
    public void addBatch(Tuple tuple) {
        batch.add(tuple);
    }

    /** Whether there is a batch, and it is full or a tick has come. */
    public boolean shouldFlush() {
        return !batch.isEmpty() && (ticked || batch.size() >= batchSize);
    }

    /** The batch itself, not a copy. */
    public List<Tuple> getBatchTuples() {
        return batch;
    }

    /** The size at which a batch is full. */
    public int getBatchSize() {
        return batchSize;
    }

    /** Acks the batch and starts the next. */
    public void ack() {
        batch.forEach(collector::ack);
        startNext();
    }

    /** Reports the error, fails the batch and starts the next. */
    public void fail(Exception error) {
        collector.reportError(error);
        batch.forEach(collector::fail);
        startNext();
    }

    private void startNext() {
        batch.clear();
        ticked = false;
    }
}
