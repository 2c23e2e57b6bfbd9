package org.apache.storm.drpc;

import io.gale.drpc.Outcomes;
import io.gale.drpc.ReturnInfo;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers callers. Field 0 of its input is the result, a string; field 1 is the return info from {@link DRPCSpout}.
 * It does not wait for the server, and acks each input once the server has confirmed it.
 */
public class ReturnResults extends BaseRichBolt {
    public static final Logger LOG = LoggerFactory.getLogger(ReturnResults.class);
    private static final long serialVersionUID = -774882142710631591L;

    private transient OutputCollector collector;
    private transient Outcomes outcomes;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        this.outcomes = new Outcomes(conf);
    }

    @Override
    public void execute(Tuple input) {
        if (TupleUtils.isTick(input)) {
            return;
        }
        Optional<ReturnInfo> request = input.size() < 2 ? Optional.empty() : ReturnInfo.parse(input.getValue(1));
        if (request.isEmpty()) {
            fail(input, new IllegalArgumentException(complaint(input, "the return info from DRPCSpout as field 1")));
            return;
        }
        Object result = input.getValue(0);
        if (result == null || result instanceof String) {
            outcomes.answer(request.get(), (String) result, trouble -> {
                if (trouble == null) {
                    collector.ack(input);
                } else {
                    fail(input, trouble);
                }
            });
        } else {
            String complaint = complaint(
                    input, "a String as field 0, not a " + result.getClass().getName());
            outcomes.fail(
                    request.get(),
                    "Request failed: " + complaint,
                    trouble -> fail(input, new IllegalArgumentException(complaint)));
        }
    }

    @Override
    public void cleanup() {
        outcomes.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    private void fail(Tuple input, Exception cause) {
        collector.reportError(cause);
        collector.fail(input);
    }

    private static String complaint(Tuple input, String needed) {
        return "to answer a caller, " + input.getSourceComponent() + " must emit " + needed + ".";
    }
}
