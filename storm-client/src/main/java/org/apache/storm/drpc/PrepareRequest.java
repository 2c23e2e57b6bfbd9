package org.apache.storm.drpc;

import io.gale.drpc.ReturnInfo;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** Gives each tuple of a {@link DRPCSpout} a {@code Long} id, and splits it over three streams that start with it. */
public class PrepareRequest extends BaseBasicBolt {
    /** Carries ({@code request}, {@code args}), for the first bolt of the function. */
    public static final String ARGS_STREAM = "default";

    /** Carries ({@code request}, {@code return}), for {@link JoinResult}. */
    public static final String RETURN_STREAM = "ret";

    /** Carries ({@code request}), which picks the task of a last batch bolt that gives the result. */
    public static final String ID_STREAM = "id";

    private static final long serialVersionUID = -7833276818385431481L;

    private transient Set<String> spouts;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        spouts = context.getRawTopology().get_spouts().keySet();
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        if (TupleUtils.isTick(input)) {
            return;
        }
        Long id = serversId(input).orElseGet(() -> ThreadLocalRandom.current().nextLong());
        collector.emit(ARGS_STREAM, new Values(id, input.getString(0)));
        collector.emit(RETURN_STREAM, new Values(id, input.getString(1)));
        collector.emit(ID_STREAM, new Values(id));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream(ARGS_STREAM, new Fields("request", "args"));
        declarer.declareStream(RETURN_STREAM, new Fields("request", "return"));
        declarer.declareStream(ID_STREAM, new Fields("request"));
    }

    /**
     * With the server's own id, any later bolt can tell the server why the request failed. Only a spout's tuples get
     * it: a bolt may have made several of one request.
     */
    private Optional<Long> serversId(Tuple input) {
        try {
            return spouts.contains(input.getSourceComponent())
                    ? ReturnInfo.parse(input.getValue(1)).map(request -> Long.valueOf(request.id()))
                    : Optional.empty();
        } catch (NumberFormatException notFromOurServer) {
            return Optional.empty();
        }
    }
}
