package io.gale.examples.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Ports;
import io.gale.examples.harness.TestCluster;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.jdbc.bolt.JdbcInsertBolt;
import org.apache.storm.jdbc.bolt.JdbcLookupBolt;
import org.apache.storm.jdbc.common.Column;
import org.apache.storm.jdbc.common.ConnectionProvider;
import org.apache.storm.jdbc.common.HikariCPConnectionProvider;
import org.apache.storm.jdbc.mapper.SimpleJdbcLookupMapper;
import org.apache.storm.jdbc.mapper.SimpleJdbcMapper;
import org.apache.storm.jms.JmsProvider;
import org.apache.storm.jms.JmsTupleProducer;
import org.apache.storm.jms.bolt.JmsBolt;
import org.apache.storm.jms.spout.JmsSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storm's published JMS and JDBC connectors, between ActiveMQ and H2. */
class JmsAndJdbcTest {
    private static final int ORDERS = 40;
    private static final List<String> CUSTOMERS = List.of("Zoë", "O'Neil", "Li");

    @AutoClose("stop")
    private final BrokerService broker = new BrokerService();

    private final String brokerUrl = "tcp://127.0.0.1:" + Ports.free();

    private record JmsQueue(String url, String name) implements JmsProvider {
        @Override
        public ConnectionFactory connectionFactory() {
            return new ActiveMQConnectionFactory(url);
        }

        @Override
        public Destination destination() {
            return new ActiveMQQueue(name);
        }
    }

    private record Orders() implements JmsTupleProducer {
        @Override
        public Values toTuple(Message message) throws JMSException {
            return new Values(message.getIntProperty("id"), message.getIntProperty("customer"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "customer"));
        }
    }

    @Test
    void ordersFromAQueueAreLookedUpStoredConfirmedAndAcknowledged(@TempDir Path folder) throws Exception {
        startBroker(folder);
        String databaseUrl = "jdbc:h2:" + folder.resolve("shop");
        JmsQueue orders = new JmsQueue(brokerUrl, "orders");
        JmsQueue confirmations = new JmsQueue(brokerUrl, "confirmations");
        List<String> expected = IntStream.range(0, ORDERS)
                .mapToObj(id -> id + " " + CUSTOMERS.get(id % CUSTOMERS.size()))
                .toList();

        try (Connection database = DriverManager.getConnection(databaseUrl);
                Statement sql = database.createStatement();
                var jms = orders.connectionFactory().createConnection();
                LocalCluster cluster = new LocalCluster()) {
            sql.execute("create table customers (id int, name text) as values (0, 'Zoë'), (1, 'O''Neil'), (2, 'Li')");
            sql.execute("create table orders (id int primary key, name text)");
            Session session = jms.createSession(false, Session.AUTO_ACKNOWLEDGE);
            sendOrders(session, orders);
            jms.start();

            Config conf = new Config();
            conf.setMessageTimeoutSecs(600);
            cluster.submitTopology("shop", conf, topology(orders, databaseUrl, confirmations));

            assertThat(receive(session.createConsumer(confirmations.destination())))
                    .containsExactlyInAnyOrderElementsOf(expected);
            var atBroker =
                    broker.getDestination(new ActiveMQQueue(orders.name())).getDestinationStatistics();
            await().atMost(TestCluster.PATIENCE)
                    .until(() -> atBroker.getDequeues().getCount() == ORDERS);
            assertThat(storedOrders(sql)).isEqualTo(expected);
        }
    }

    private static StormTopology topology(JmsQueue orders, String databaseUrl, JmsQueue confirmations) {
        JmsSpout source = new JmsSpout();
        source.setJmsProvider(orders);
        source.setJmsTupleProducer(new Orders());
        source.setJmsAcknowledgeMode(Session.CLIENT_ACKNOWLEDGE);

        ConnectionProvider pool =
                new HikariCPConnectionProvider(new HashMap<>(Map.of("jdbcUrl", databaseUrl, "maximumPoolSize", 2)));
        JdbcLookupBolt lookUp = new JdbcLookupBolt(
                pool,
                "select name as \"name\" from customers where id = ?",
                new SimpleJdbcLookupMapper(new Fields("id", "name"), List.of(new Column<>("customer", Types.INTEGER))));
        JdbcInsertBolt insert = new JdbcInsertBolt(
                        pool,
                        new SimpleJdbcMapper(
                                List.of(new Column<>("id", Types.INTEGER), new Column<>("name", Types.VARCHAR))))
                .withInsertQuery("insert into orders values (?, ?)");

        JmsBolt confirm = new JmsBolt();
        confirm.setJmsProvider(confirmations);
        confirm.setJmsMessageProducer((session, order) ->
                session.createTextMessage(order.getValueByField("id") + " " + order.getValueByField("name")));

        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("orders", source);
        builder.setBolt("look-up", lookUp, 2).shuffleGrouping("orders");
        builder.setBolt("insert", insert).shuffleGrouping("look-up");
        builder.setBolt("confirm", confirm).shuffleGrouping("look-up");
        return builder.createTopology();
    }

    private void startBroker(Path folder) throws Exception {
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setDataDirectoryFile(folder.toFile());
        broker.addConnector(brokerUrl);
        broker.start();
    }

    private static void sendOrders(Session session, JmsQueue orders) throws JMSException {
        MessageProducer producer = session.createProducer(orders.destination());
        for (int id = 0; id < ORDERS; id++) {
            Message order = session.createMessage();
            order.setIntProperty("id", id);
            order.setIntProperty("customer", id % CUSTOMERS.size());
            producer.send(order);
        }
    }

    private static List<String> receive(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        while (texts.size() < ORDERS && consumer.receive(TestCluster.PATIENCE.toMillis()) instanceof TextMessage text) {
            texts.add(text.getText());
        }
        return texts;
    }

    private static List<String> storedOrders(Statement sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = sql.executeQuery("select id, name from orders order by id")) {
            while (result.next()) {
                rows.add(result.getInt(1) + " " + result.getString(2));
            }
        }
        return rows;
    }
}
