package org.apache.storm.drpc;

import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import io.gale.drpc.OpenRequests;
import io.gale.drpc.ReturnInfo;
import io.gale.drpc.Wiring;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins a request's (id, result) with its (id, return info), and emits ({@code result}, {@code return-info}) for
 * {@link ReturnResults}. The result is turned into a string, and the first one wins.
 *
 * <p>If it also subscribes to the coordination stream of the bolt that gives the results, it lets go of a failed
 * request at once. Otherwise it does so at a timeout.
 */
public class JoinResult extends BaseRichBolt {
    public static final Logger LOG = LoggerFactory.getLogger(JoinResult.class);
    private static final long serialVersionUID = 8692589622234209898L;

    private final String returnComponent;

    private transient OutputCollector collector;
    private transient OpenRequests<Join> joins;
    private transient Predicate<Object> isMine;
    private transient int reportsPerRequest;

    /** Takes the id of the component that sends the return info, usually a {@link PrepareRequest}. */
    public JoinResult(String returnComponent) {
        this.returnComponent = returnComponent;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        this.joins = new OpenRequests<>(context, this::isBeingComputed, this::timeOut);
        this.isMine = Wiring.receives(context, new GlobalStreamId(returnComponent, PrepareRequest.RETURN_STREAM));
        this.reportsPerRequest = context.getThisSources().keySet().stream()
                .filter(JoinResult::isCoordination)
                .mapToInt(source -> reportingTasks(context, source.get_componentId()))
                .sum();
    }

    @Override
    @SuppressWarnings("SynchronizeOnNonFinalField") // set once, in prepare
    public void execute(Tuple input) {
        boolean isReport = input.getSourceStreamId().equals(COORDINATED_STREAM_ID);
        if (TupleUtils.isTick(input) || (isReport && !isMine.test(Wiring.idOf(input)))) {
            collector.ack(input);
            return;
        }
        Object id = Wiring.idOf(input);
        Join join;
        boolean held = false;
        boolean decided;
        synchronized (joins) {
            join = joins.open(id, unused -> new Join());
            if (isReport) {
                join.reports++;
                join.failed |= Wiring.countOf(input) == Wiring.FAILED;
            } else {
                held = join.hold(input, input.getSourceComponent().equals(returnComponent));
            }
            decided = join.decide();
            if (join.decided && join.reports >= reportsPerRequest) {
                joins.remove(id);
            }
        }
        if (decided) {
            conclude(join);
        }
        if (!held) {
            collector.ack(input);
        }
    }

    @Override
    public void cleanup() {
        joins.clear();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("result", ReturnInfo.FIELD));
    }

    private void conclude(Join join) {
        Tuple result = join.result;
        Tuple returnInfo = join.returnInfo;
        if (join.failed || result == null || returnInfo == null) {
            join.tuples().forEach(collector::fail);
            return;
        }
        collector.emit(
                List.of(result, returnInfo), new Values(String.valueOf(result.getValue(1)), returnInfo.getValue(1)));
        collector.ack(result);
        collector.ack(returnInfo);
    }

    private boolean isBeingComputed(Join join) {
        return join.returnInfo != null && !join.decided && (reportsPerRequest == 0 || join.reports < reportsPerRequest);
    }

    private void timeOut(Join join) {
        if (!join.decided) {
            join.tuples().forEach(collector::fail);
        }
    }

    /** One task of a bolt reports if it is the first of the function or is picked by the id stream. Otherwise all do. */
    private int reportingTasks(TopologyContext context, String bolt) {
        Set<GlobalStreamId> sources = context.getSources(bolt).keySet();
        boolean one = sources.stream().noneMatch(JoinResult::isCoordination)
                || sources.contains(new GlobalStreamId(returnComponent, PrepareRequest.ID_STREAM));
        return one ? 1 : context.getComponentTasks(bolt).size();
    }

    private static boolean isCoordination(GlobalStreamId stream) {
        return stream.get_streamId().equals(COORDINATED_STREAM_ID);
    }

    /** Once decided, it stays only to absorb later results until the last report. */
    private static final class Join {
        @Nullable
        Tuple returnInfo;

        @Nullable
        Tuple result;

        int reports;
        boolean failed;
        boolean decided;

        /** Returns false for a tuple that is not needed. */
        boolean hold(Tuple half, boolean isReturnInfo) {
            if (decided || (isReturnInfo ? returnInfo : result) != null) {
                return false;
            } else if (isReturnInfo) {
                returnInfo = half;
            } else {
                result = half;
            }
            return true;
        }

        /** Returns true once: when the request can be answered or given up. */
        boolean decide() {
            boolean now = !decided && returnInfo != null && (failed || result != null);
            decided |= now;
            return now;
        }

        List<Tuple> tuples() {
            return Stream.concat(Stream.ofNullable(returnInfo), Stream.ofNullable(result))
                    .toList();
        }
    }
}
