import com.fasterxml.jackson.core.JsonFactory;
import com.google.common.base.Objects;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.thrift.transport.TFramedTransport;
import org.apache.thrift.transport.TMemoryBuffer;
import org.apache.zookeeper.Version;
import org.apache.zookeeper.ZooKeeper;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Uses old releases of common libraries, by calls that later ones lack where it can. A test compiles it against them. */
public class Aged extends BaseBasicBolt {
    private int task;

    public static void main(String[] args) throws Exception {
        AtomicLong sent = new AtomicLong();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", () -> sent.getAndIncrement() == 0 ? "hello" : null);
        builder.setBolt("aged", new Aged(), 2).allGrouping("source");
        Config conf = new Config();
        conf.setNumWorkers(2);
        StormSubmitter.submitTopology("aged", conf, builder.createTopology());
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        task = context.getThisTaskIndex();
        try {
            useLibraries(conf);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        org.slf4j.LoggerFactory.getLogger(Aged.class).info("through SLF4J {}", 1.7);
        org.apache.log4j.Logger.getLogger(Aged.class).warn("through Log4j 1");
        org.apache.logging.log4j.LogManager.getLogger(Aged.class).error("through Log4j {}", 2);
        org.apache.commons.logging.LogFactory.getLog(Aged.class).info("through Commons Logging");
        java.util.logging.Logger.getLogger("Aged").warning("through java.util.logging");
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        System.out.println("task " + task + " got " + input.getValue(0));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    private static void useLibraries(Map<String, Object> conf) throws Exception {
        NioEventLoopGroup loop = new NioEventLoopGroup(1);
        boolean listens = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInboundHandlerAdapter())
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel()
                .isActive();
        loop.shutdownGracefully();
        System.out.println("Netty " + NioEventLoopGroup.class.getSuperclass().getSimpleName() + " " + listens);

        ZooKeeper zooKeeper = new ZooKeeper("127.0.0.1:" + conf.get(Config.STORM_ZOOKEEPER_PORT), 40_000, event -> {});
        System.out.println("ZooKeeper " + (zooKeeper.exists("/", false) != null) + " " + Version.getVersion());
        zooKeeper.close();

        System.out.println("Guava " + Objects.toStringHelper("Old").add("version", 14));
        System.out.println("Jackson " + new JsonFactory().version());
        System.out.println("SnakeYAML " + new Yaml(new SafeConstructor()).load("[1, 17]"));

        TMemoryBuffer bytes = new TMemoryBuffer(16);
        TFramedTransport framed = new TFramedTransport(bytes);
        framed.write(new byte[3]);
        framed.flush();
        System.out.println("Thrift " + bytes.length());
    }
}
