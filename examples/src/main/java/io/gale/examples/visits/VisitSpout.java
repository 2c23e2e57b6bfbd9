package io.gale.examples.visits;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** Makes up about 50 visits a second, and emits each again if it fails. */
final class VisitSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;
    private static final List<String> PAGES = List.of("/", "/about", "/prices", "/basket");

    private transient SpoutOutputCollector collector;

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void nextTuple() {
        Utils.sleep(20);
        visit(PAGES.get(ThreadLocalRandom.current().nextInt(PAGES.size())));
    }

    @Override
    public void fail(Object page) {
        visit(page);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("page"));
    }

    /** The page is all that a replay needs, so it serves as the message id. */
    private void visit(Object page) {
        collector.emit(new Values(page), page);
    }
}
