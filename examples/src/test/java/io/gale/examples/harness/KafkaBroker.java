package io.gale.examples.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A real Kafka of one node on free loopback ports, run from this JVM's class path. Use it as {@link RedisServer}. */
public final class KafkaBroker implements AutoCloseable {
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%2$s
            log.dirs=data
            log.cleaner.enable=false
            offsets.topic.num.partitions=1
            offsets.topic.replication.factor=1
            group.initial.rebalance.delay.ms=0
            # An overloaded machine must not make the node give up on itself.
            broker.session.timeout.ms=180000
            initial.broker.registration.timeout.ms=180000
            """;

    private final String address;
    private final Server server;
    private final Admin admin;

    /** The broker's process. It formats its storage itself, which spares the start of a second JVM. */
    public static final class Node {
        private Node() {}

        public static void main(String[] args) {
            String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", args[0]};
            StorageTool.execute(format, System.out);
            Kafka.main(args);
        }
    }

    private KafkaBroker(String host, Path parent) throws IOException {
        int port = Ports.free();
        address = host + ":" + port;
        Path folder = Server.newFolder(parent, "kafka-");
        Files.writeString(
                folder.resolve("server.properties"), SETTINGS.formatted(address, Server.HOST + ":" + Ports.free()));
        server = new Server(
                folder,
                host,
                port,
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dslf4j.provider=io.gale.logging.LogbackProvider",
                        "-Dgale.log.console=WARN",
                        "-cp",
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .map(entry -> new File(entry).getAbsolutePath())
                                .collect(Collectors.joining(File.pathSeparator)),
                        Node.class.getName(),
                        "server.properties"));
        admin = Admin.create(clientSettings());
    }

    public static KafkaBroker start() throws IOException {
        return start(Server.HOST, Server.TEST_FOLDERS);
    }

    /** Starts one on an address of a private network namespace, with its folder in another. */
    public static KafkaBroker start(String host, Path parent) throws IOException {
        return new KafkaBroker(host, parent);
    }

    /** Returns the value for {@code bootstrap.servers}. */
    public String address() {
        return address;
    }

    public void createTopic(String topic, int partitions) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .get();
    }

    /** Writes a record for each key and value, and returns once the broker has them all. */
    public void send(String topic, Map<String, String> records) throws ExecutionException, InterruptedException {
        try (var producer = new KafkaProducer<>(clientSettings(), new StringSerializer(), new StringSerializer())) {
            List<Future<?>> receipts = new ArrayList<>();
            records.forEach((key, value) -> receipts.add(producer.send(new ProducerRecord<>(topic, key, value))));
            for (Future<?> receipt : receipts) {
                receipt.get();
            }
        }
    }

    /** Returns the keys and values that a topic holds now, in order within each partition. */
    public List<Map.Entry<String, String>> read(String topic) {
        try (var consumer = new KafkaConsumer<>(clientSettings(), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<Map.Entry<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(record -> records.add(Map.entry(record.key(), record.value())));
            }
            return records;
        }
    }

    /** Returns how many records a consumer group has committed, over all its partitions. */
    public long committed(String group) throws ExecutionException, InterruptedException {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    @Override
    public void close() throws IOException {
        try (server) {
            admin.close(Duration.ZERO);
        }
    }

    private Map<String, Object> clientSettings() {
        return Map.of("bootstrap.servers", address);
    }
}
