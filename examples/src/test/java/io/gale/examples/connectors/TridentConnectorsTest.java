package io.gale.examples.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.KafkaBroker;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.RedisServer;
import io.gale.examples.harness.TestCluster;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.jdbc.common.Column;
import org.apache.storm.jdbc.common.ConnectionProvider;
import org.apache.storm.jdbc.common.HikariCPConnectionProvider;
import org.apache.storm.jdbc.mapper.SimpleJdbcLookupMapper;
import org.apache.storm.jdbc.mapper.SimpleJdbcMapper;
import org.apache.storm.jdbc.trident.state.JdbcQuery;
import org.apache.storm.jdbc.trident.state.JdbcState;
import org.apache.storm.jdbc.trident.state.JdbcStateFactory;
import org.apache.storm.jdbc.trident.state.JdbcUpdater;
import org.apache.storm.jms.JmsProvider;
import org.apache.storm.jms.JmsTupleProducer;
import org.apache.storm.jms.trident.JmsState;
import org.apache.storm.jms.trident.JmsStateFactory;
import org.apache.storm.jms.trident.JmsUpdater;
import org.apache.storm.jms.trident.TridentJmsSpout;
import org.apache.storm.kafka.spout.trident.KafkaTridentSpoutConfig;
import org.apache.storm.kafka.spout.trident.KafkaTridentSpoutTransactional;
import org.apache.storm.kafka.trident.TridentKafkaStateFactory;
import org.apache.storm.kafka.trident.TridentKafkaStateUpdater;
import org.apache.storm.kafka.trident.mapper.FieldNameBasedTupleToKafkaMapper;
import org.apache.storm.kafka.trident.selector.DefaultTopicSelector;
import org.apache.storm.redis.common.config.JedisPoolConfig;
import org.apache.storm.redis.trident.state.RedisMapState;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Trident parts of Storm's four published connectors, in one topology against real servers. */
class TridentConnectorsTest {
    private static final int VISITS = 30;
    private static final String TOPIC = "pages";
    private static final AtomicBoolean FAILED_ONCE = new AtomicBoolean();

    @AutoClose("stop")
    private final BrokerService broker = new BrokerService();

    private final String brokerUrl = "tcp://127.0.0.1:" + Ports.free();
    private final TridentTopology topology = new TridentTopology();

    private record Mailbox(String url, String name) implements JmsProvider {
        @Override
        public ConnectionFactory connectionFactory() {
            return new ActiveMQConnectionFactory(url);
        }

        @Override
        public Destination destination() {
            return new ActiveMQQueue(name);
        }
    }

    private record Visits() implements JmsTupleProducer {
        @Override
        public Values toTuple(Message message) throws JMSException {
            return new Values(message.getIntProperty("page"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("page"));
        }
    }

    @Test
    void visitsGoFromJmsThroughKafkaToExactCountsInRedisAndADatabase(@TempDir Path folder) throws Exception {
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setDataDirectoryFile(folder.toFile());
        broker.addConnector(brokerUrl);
        broker.start();
        Mailbox visits = new Mailbox(brokerUrl, "visits");
        Mailbox news = new Mailbox(brokerUrl, "news");
        String databaseUrl = "jdbc:h2:" + folder.resolve("site");
        ConnectionProvider pool =
                new HikariCPConnectionProvider(new HashMap<>(Map.of("jdbcUrl", databaseUrl, "maximumPoolSize", 2)));

        try (RedisServer redis = RedisServer.start();
                KafkaBroker kafka = KafkaBroker.start();
                Connection database = DriverManager.getConnection(databaseUrl);
                Statement sql = database.createStatement();
                var jms = visits.connectionFactory().createConnection();
                LocalCluster cluster = new LocalCluster.Builder().build()) {
            kafka.createTopic(TOPIC, 2);
            sql.execute("create table pages (id int, name text) as values (0, 'home'), (1, 'café')");
            sql.execute("create table totals (name varchar primary key, total bigint)");
            Session session = jms.createSession(false, Session.AUTO_ACKNOWLEDGE);
            MessageProducer producer = session.createProducer(visits.destination());
            for (int i = 0; i < VISITS; i++) {
                Message visit = session.createMessage();
                visit.setIntProperty("page", i % 3 / 2);
                producer.send(visit);
            }
            jms.start();
            fromJmsToKafka(visits, pool, kafka);
            fromKafkaToStores(kafka, redis, pool, news);
            Config conf = new Config();
            conf.setNumWorkers(2);
            cluster.submitTopology("site", conf, topology.build());

            await().atMost(TestCluster.PATIENCE)
                    .until(() -> totals(sql).values().stream()
                                    .mapToLong(total -> total)
                                    .sum()
                            >= VISITS);

            assertThat(FAILED_ONCE).isTrue();
            assertThat(totals(sql)).isEqualTo(Map.of("home", 20L, "café", 10L));
            assertThat(redis.client().get("café")).endsWith(",10]");
            Message first = session.createConsumer(news.destination()).receive(TestCluster.PATIENCE.toMillis());
            assertThat(((TextMessage) first).getText()).isIn("home", "café");
        }
    }

    @SuppressWarnings("unchecked") // the connector's mapper is raw
    private void fromJmsToKafka(Mailbox visits, ConnectionProvider pool, KafkaBroker kafka) {
        Fields name = new Fields("name");
        TridentState pages = topology.newStaticState(new JdbcStateFactory(new JdbcState.Options()
                .withConnectionProvider(pool)
                .withSelectQuery("select name as \"name\" from pages where id = ?")
                .withJdbcLookupMapper(new SimpleJdbcLookupMapper(name, List.of(new Column<>("page", Types.INTEGER))))));
        Properties producer = new Properties();
        producer.putAll(Map.of(
                "bootstrap.servers",
                kafka.address(),
                "key.serializer",
                StringSerializer.class.getName(),
                "value.serializer",
                StringSerializer.class.getName()));
        topology.newStream(
                        "visits",
                        new TridentJmsSpout()
                                .withJmsProvider(visits)
                                .withTupleProducer(new Visits())
                                .withJmsAcknowledgeMode(Session.CLIENT_ACKNOWLEDGE))
                .stateQuery(pages, new Fields("page"), new JdbcQuery(), name)
                .partitionPersist(
                        new TridentKafkaStateFactory<String, String>()
                                .withProducerProperties(producer)
                                .withKafkaTopicSelector(new DefaultTopicSelector(TOPIC))
                                .withTridentTupleToKafkaMapper(new FieldNameBasedTupleToKafkaMapper<>("name", "name")),
                        name,
                        new TridentKafkaStateUpdater<>());
    }

    /** The first batch with tuples fails after Redis has it. */
    private void fromKafkaToStores(KafkaBroker kafka, RedisServer redis, ConnectionProvider pool, Mailbox news) {
        Stream totals = topology.newStream(
                        TOPIC,
                        new KafkaTridentSpoutTransactional<>(KafkaTridentSpoutConfig.builder(kafka.address(), TOPIC)
                                .build()))
                .parallelismHint(2)
                .groupBy(new Fields("value"))
                .persistentAggregate(
                        RedisMapState.transactional(new JedisPoolConfig.Builder()
                                .setHost(redis.host())
                                .setPort(redis.port())
                                .build()),
                        new Count(),
                        new Fields("total"))
                .newValuesStream()
                .peek(total -> {
                    if (!FAILED_ONCE.getAndSet(true)) {
                        throw new FailedException();
                    }
                });
        totals.partitionPersist(
                new JdbcStateFactory(new JdbcState.Options()
                        .withConnectionProvider(pool)
                        .withInsertQuery("merge into totals values (?, ?)")
                        .withMapper(new SimpleJdbcMapper(
                                List.of(new Column<>("value", Types.VARCHAR), new Column<>("total", Types.BIGINT))))),
                totals.getOutputFields(),
                new JdbcUpdater());
        totals.partitionPersist(
                new JmsStateFactory(new JmsState.Options()
                        .withJmsProvider(news)
                        .withMessageProducer((session, total) -> session.createTextMessage(total.getString(0)))),
                totals.getOutputFields(),
                new JmsUpdater());
    }

    private static Map<String, Long> totals(Statement sql) throws SQLException {
        Map<String, Long> totals = new HashMap<>();
        try (ResultSet rows = sql.executeQuery("select name, total from totals")) {
            while (rows.next()) {
                totals.put(rows.getString(1), rows.getLong(2));
            }
        }
        return totals;
    }
}
