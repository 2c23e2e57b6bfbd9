package io.gale.streams.run;

import java.util.Map;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.windowing.TupleWindow;

/** Runs a pipeline on each window. What comes of an event-time window has the window's end as its time. */
public final class WindowedPipelineBolt extends BaseWindowedBolt {
    private static final long serialVersionUID = 1L;

    private final Pipeline pipeline;
    private transient Surroundings task;

    public WindowedPipelineBolt(Pipeline pipeline, Window<?, ?> window) {
        this.pipeline = pipeline;
        cut(window.getWindowLength(), window.getSlidingInterval());
        if (window.getTimestampField() != null) {
            withTimestampField(window.getTimestampField());
        }
        if (window.getLag() != null) {
            withLag(window.getLag());
        }
        if (window.getLateTupleStream() != null) {
            withLateTupleStream(window.getLateTupleStream());
        }
    }

    private void cut(Object length, Object slide) {
        if (length instanceof Count tuples && slide instanceof Count every) {
            withWindow(tuples, every);
        } else if (length instanceof Count tuples && slide instanceof Duration every) {
            withWindow(tuples, every);
        } else if (length instanceof Duration span && slide instanceof Count every) {
            withWindow(span, every);
        } else if (length instanceof Duration span && slide instanceof Duration every) {
            withWindow(span, every);
        } else {
            throw new IllegalArgumentException(
                    "A window's length and slide must each be a Count or a Duration, but they are " + length + " and "
                            + slide);
        }
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        task = pipeline.surroundings(collector);
    }

    @Override
    public void execute(TupleWindow window) {
        boolean inEventTime = getTimestampExtractor() != null;
        task.setTimes(window.getEndTimestamp());
        for (Tuple input : window.get()) {
            if (!inEventTime) {
                task.takeTimesFrom(input);
            }
            pipeline.run(input, task);
        }
        pipeline.finishWindow(task);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        pipeline.declareExits(declarer);
    }
}
