package io.gale.trident.run;

import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.task.Wakeable;
import io.gale.trident.progress.Journal;
import io.gale.trident.progress.ProgressStore;
import io.gale.trident.source.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.trident.spout.ITridentSpout;

/** The one real spout of a group of streams. It gives a {@link Pipeline} its thread, its clock and its tuples. */
public final class MasterSpout extends BaseRichSpout {
    /** The component setting that lists the group's streams, so that Nimbus can see whose progress a topology uses. */
    public static final String STREAMS_SETTING = "gale.trident.streams";

    private static final long serialVersionUID = 1L;

    private final List<String> streams;
    private final List<Source> sources;

    private transient SpoutOutputCollector collector;
    private transient ProgressStore store;
    private transient List<ITridentSpout.BatchCoordinator<Object>> coordinators;
    private transient Pipeline pipeline;
    private transient int maxPendingAtOpen;

    /** Takes the name and the spout of each stream. */
    public MasterSpout(List<String> streams, List<Source> sources) {
        this.streams = streams;
        this.sources = sources;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        Settings settings = new Settings(conf);
        maxPendingAtOpen = settings.integer(Config.TOPOLOGY_MAX_SPOUT_PENDING, 0);
        coordinators = new ArrayList<>();
        Set<String> opaque = new HashSet<>();
        for (int i = 0; i < streams.size(); i++) {
            Source source = sources.get(i);
            Map<String, Object> own =
                    ConfigRules.componentOverlay(conf, Objects.requireNonNullElse(source.settings(), Map.of()));
            coordinators.add(source.coordinator(streams.get(i), own, context));
            if (source.isOpaque()) {
                opaque.add(streams.get(i));
            }
        }
        store = ProgressStore.open(conf);
        Duration interval = Duration.ofMillis(settings.integer(Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS));
        Journal journal = new Journal(store, streams, opaque, conf);
        pipeline = new Pipeline(journal, new Takeover(journal, streams, interval), coordinators, collector, interval);
    }

    @Override
    public void nextTuple() {
        int limit = collector instanceof Wakeable engine ? engine.maxPending() : maxPendingAtOpen;
        if (pipeline.hasRoom(Math.max(1, limit))) {
            pipeline.startIfDue(System.nanoTime());
        } else if (collector instanceof Wakeable engine) {
            engine.rest();
        }
    }

    @Override
    public void ack(Object flight) {
        pipeline.ack((Pipeline.Flight) flight);
    }

    @Override
    public void fail(Object flight) {
        pipeline.fail((Pipeline.Flight) flight);
    }

    @Override
    public void close() {
        store.close();
        coordinators.forEach(ITridentSpout.BatchCoordinator::close);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream(Messages.BATCH, Messages.BATCH_FIELDS);
        declarer.declareStream(Messages.COMMIT, Messages.COMMIT_FIELDS);
        declarer.declareStream(Messages.SUCCESS, Messages.SUCCESS_FIELDS);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of(STREAMS_SETTING, streams, Config.TOPOLOGY_TASKS, 1);
    }
}
