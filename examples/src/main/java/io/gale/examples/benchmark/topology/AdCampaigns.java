package io.gale.examples.benchmark.topology;

import static io.gale.examples.benchmark.meter.Count.ARRIVED;
import static io.gale.examples.benchmark.meter.Count.ARRIVED_CHECKSUM;
import static java.util.Objects.requireNonNull;

import io.gale.examples.benchmark.meter.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;

/**
 * In the style of the Yahoo streaming benchmark: parses ad events, keeps the views, joins each ad to its campaign, and
 * counts each campaign's views in 10 s windows of event time. There is no Kafka or Redis, which would set the pace.
 */
public final class AdCampaigns {
    private static final int ADS = 1_000;
    private static final int ADS_PER_CAMPAIGN = 10;
    private static final List<String> EVENT_TYPES = List.of("view", "click", "purchase");
    /** Event time follows the events' numbers, so a window holds as many of them on a slow engine as on a fast one. */
    private static final int EVENTS_PER_MILLI = 20;

    private static final long FIRST_MILLI = 1_000_000;

    private AdCampaigns() {}

    public static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("events", new Source(AdCampaigns::sample));
        builder.setBolt("parse", new Parse()).shuffleGrouping("events");
        builder.setBolt("views", new Views()).shuffleGrouping("parse");
        builder.setBolt("join", new Join()).shuffleGrouping("views");
        BaseWindowedBolt count = new CountViews()
                .withTumblingWindow(BaseWindowedBolt.Duration.seconds(10))
                .withTimestampField("time")
                .withWatermarkInterval(BaseWindowedBolt.Duration.of(100));
        builder.setBolt("count", count, 2).fieldsGrouping("join", new Fields("campaign"));
        return builder.createTopology();
    }

    private static Sample sample(Random random) {
        int ad = random.nextInt(ADS);
        String type = EVENT_TYPES.get(random.nextInt(EVENT_TYPES.size()));
        String event = String.join(
                ",", "user-" + random.nextInt(1_000_000), "page-" + random.nextInt(10_000), "ad-" + ad, "banner", type);
        return type.equals("view") ? new Sample(event, 1, campaignOf(ad).hashCode()) : new Sample(event, 0, 0);
    }

    private static String campaignOf(int ad) {
        return "campaign-" + ad / ADS_PER_CAMPAIGN;
    }

    private static final class Parse extends BaseBasicBolt {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            String[] fields = requireNonNull(input.getString(0)).split(",", -1);
            long time = FIRST_MILLI + Math.abs(Source.numberOf(input)) / EVENTS_PER_MILLI;
            collector.emit(new Values(fields[0], fields[1], fields[2], fields[3], fields[4], time, input.getValue(1)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("user", "page", "ad", "adType", "eventType", "time", "number"));
        }
    }

    private static final class Views extends BaseBasicBolt {
        private static final Fields KEPT = new Fields("ad", "time", "number");

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            if ("view".equals(input.getStringByField("eventType"))) {
                collector.emit(input.select(KEPT));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(KEPT);
        }
    }

    private static final class Join extends BaseBasicBolt {
        private final Map<String, String> campaigns = new HashMap<>();

        Join() {
            for (int ad = 0; ad < ADS; ad++) {
                campaigns.put("ad-" + ad, campaignOf(ad));
            }
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            collector.emit(new Values(
                    campaigns.get(requireNonNull(input.getString(0))), input.getValue(1), input.getValue(2)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("campaign", "time", "number"));
        }
    }

    private static final class CountViews extends BaseWindowedBolt {
        private transient Meter meter;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            meter = new Meter(conf, context.getThisTaskId());
        }

        @Override
        public void execute(TupleWindow window) {
            Map<String, LongSummaryStatistics> campaigns = new HashMap<>();
            for (Tuple view : window.get()) {
                long number = requireNonNull(view.getLong(2));
                if (number > 0) {
                    campaigns
                            .computeIfAbsent(view.getString(0), unused -> new LongSummaryStatistics())
                            .accept(number);
                }
            }
            campaigns.forEach((campaign, views) -> {
                meter.add(ARRIVED, views.getCount());
                meter.add(ARRIVED_CHECKSUM, views.getSum() + views.getCount() * campaign.hashCode());
            });
        }
    }
}
