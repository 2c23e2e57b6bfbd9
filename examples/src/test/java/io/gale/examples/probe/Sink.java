package io.gale.examples.probe;

import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes its surroundings and each number, logs in every way that programs do, and complains of the number 13. */
final class Sink extends BaseBasicBolt {
    private static final Logger LOG = LoggerFactory.getLogger(Sink.class);

    private static final List<String> CLASSES_TO_LOOK_FOR = List.of(
            "com.esotericsoftware.kryo.Kryo",
            "com.codahale.metrics.Counter",
            "io.netty.buffer.ByteBuf",
            "io.netty.channel.Channel",
            "io.gale.engine.Engine",
            "com.lmax.disruptor.RingBuffer",
            "org.apache.zookeeper.ZooKeeper",
            "com.google.common.base.Strings",
            "com.google.gson.Gson",
            "org.yaml.snakeyaml.Yaml",
            "org.apache.thrift.TException",
            "ch.qos.logback.classic.Logger",
            "io.javalin.Javalin",
            "kotlin.Unit",
            "extra.Library");

    private final String folder;

    Sink(String folder) {
        this.folder = folder;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        Journal.write(folder, "property", System.getProperty("probe.flag"));
        Journal.write(folder, "variable", System.getenv("PROBE_VARIABLE"));
        Journal.write(folder, "resource", Sink.class.getResource("/probe.txt") != null);
        CLASSES_TO_LOOK_FOR.stream().filter(Sink::isVisible).forEach(name -> Journal.write(folder, "visible", name));
        LOG.info("through SLF4J: é \033[2J");
        java.util.logging.Logger.getLogger("probe").info("through java.util.logging");
        logWith("org.apache.log4j.Logger", "org.apache.log4j.Logger", "through Log4j 1");
        logWith("org.apache.logging.log4j.LogManager", "org.apache.logging.log4j.Logger", "through Log4j 2");
        System.out.println("through System.out");
        Journal.write(folder, "sink", ProcessHandle.current().pid());
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        long number = tuple.getLong(0);
        LOG.debug("a quiet word on {}", number);
        Journal.write(folder, "seen", number);
        if (number == 13) {
            collector.reportError(new IllegalStateException("unlucky \033[31m"));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    private static boolean isVisible(String className) {
        return Sink.class.getResource("/" + className.replace('.', '/') + ".class") != null;
    }

    private static void logWith(String factory, String loggerType, String message) {
        try {
            Object logger =
                    Class.forName(factory).getMethod("getLogger", String.class).invoke(null, "probe");
            Class.forName(loggerType).getMethod("info", Object.class).invoke(logger, message);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
