package io.gale.examples.chaos;

import io.gale.examples.chaos.topology.KafkaToRedis;
import io.gale.examples.harness.KafkaBroker;
import io.gale.examples.harness.RedisServer;
import io.gale.text.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.storm.Config;
import org.apache.storm.thrift.TException;

/**
 * Sentences that Trident counts from Kafka into Redis. After each round the input pauses, and every count must be exact.
 * Each sentence has a word of its own, so no later batch can hide a fault by writing that key again.
 */
final class CountedWords implements Subject {
    private static final String IN_EVERY_SENTENCE = "every";
    private static final int TICK_MILLIS = 50;
    private static final int SENTENCES_PER_TICK = 10;
    private static final Pattern CONNECTOR_JAR = Pattern.compile(
            "(storm-kafka-client|storm-redis|kafka-clients|jedis|redis-authx-core|commons-(pool2|lang3?|codec)|guava|failureaccess|gson|json|jackson-(core|databind|annotations))-\\d.*");

    private final KafkaBroker kafka;
    private final RedisServer redis;
    private final KafkaProducer<String, String> producer;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> ticks;
    private String verified = "No count was found exact.";

    // Guarded by this, as is the connection to Redis.
    private final Map<String, Long> expected = new HashMap<>();
    private boolean paused;
    private long sent;
    private long counted;
    private long advancedAtNanos = System.nanoTime();
    private long longestStallNanos;

    /** Starts the servers on an address that every host can reach. */
    CountedWords(Path folder, String host) throws IOException, InterruptedException, ExecutionException {
        redis = RedisServer.start(host, folder);
        kafka = KafkaBroker.start(host, folder);
        kafka.createTopic(KafkaToRedis.TOPIC, 4);
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new StringSerializer());
        ticks = clock.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void submit(Client client, String name, int workers) throws TException {
        List<String> connectors = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(jar ->
                        CONNECTOR_JAR.matcher(jar.getFileName().toString()).matches())
                .map(Path::toString)
                .toList();
        client.submit(
                name,
                Map.of(
                        Config.TOPOLOGY_WORKERS,
                        workers,
                        Config.TOPOLOGY_CLASSPATH,
                        connectors,
                        Config.TOPOLOGY_WORKER_CHILDOPTS,
                        "-Xmx160m",
                        Config.TOPOLOGY_MAX_SPOUT_PENDING,
                        4,
                        Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS,
                        20),
                KafkaToRedis.topology(kafka.address(), redis.host(), redis.port()));
    }

    @Override
    public Map<String, Integer> executors(int pick) {
        return Map.of(KafkaToRedis.SPLITTER, 1 + pick % KafkaToRedis.SPLITTER_TASKS);
    }

    @Override
    public int storePort() {
        return redis.port();
    }

    @Override
    public synchronized void update() {
        if (ticks.isDone()) {
            throw new Violation("The run can no longer reach Kafka or Redis");
        }
        if (counted > sent) {
            throw new Violation(counted + " sentences are counted, but only " + sent + " were sent");
        }
    }

    @Override
    public synchronized long done() {
        return counted;
    }

    @Override
    public synchronized long frontier() {
        return sent;
    }

    @Override
    public synchronized void beginRound() {
        advancedAtNanos = System.nanoTime();
        longestStallNanos = 0;
    }

    @Override
    public synchronized long longestStallMillis() {
        return TimeUnit.NANOSECONDS.toMillis(longestStallNanos);
    }

    /** Batches need ZooKeeper, so its faults may have them retried too. */
    @Override
    public Optional<String> replays() {
        return Optional.empty();
    }

    @Override
    public void verify() throws InterruptedException {
        pause(true);
        NotYet.await(() -> {
            List<String> wrong = wrongCounts();
            NotYet.unless(
                    wrong.isEmpty(),
                    wrong.size() + " counts are wrong, such as " + wrong.subList(0, Math.min(5, wrong.size())));
        });
        verified = "Sentences counted: %d, with every count exact.".formatted(frontier());
        pause(false);
    }

    @Override
    public String summary() {
        return verified;
    }

    @Override
    public void close() throws IOException {
        clock.shutdownNow();
        try (redis;
                kafka) {
            producer.close(Duration.ZERO);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a sentence that Kafka did not take shows as a wrong count
    private synchronized void tick() {
        for (int i = 0; i < SENTENCES_PER_TICK && !paused; i++) {
            List<String> words = List.of(IN_EVERY_SENTENCE, "common" + sent % 31, "once" + sent);
            words.forEach(word -> expected.merge(word, 1L, Long::sum));
            producer.send(new ProducerRecord<>(KafkaToRedis.TOPIC, Long.toString(sent++), String.join(" ", words)));
        }
        long now = count(redis.client().hget(KafkaToRedis.HASH, IN_EVERY_SENTENCE));
        if (now > counted) {
            longestStallNanos = Math.max(longestStallNanos, System.nanoTime() - advancedAtNanos);
            advancedAtNanos = System.nanoTime();
        }
        counted = now;
    }

    private synchronized void pause(boolean pause) {
        paused = pause;
    }

    private synchronized List<String> wrongCounts() {
        Map<String, String> stored = redis.client().hgetAll(KafkaToRedis.HASH);
        return expected.entrySet().stream()
                .filter(word -> count(stored.get(word.getKey())) != word.getValue())
                .map(word -> word.getKey() + " = " + stored.get(word.getKey()) + " for " + word.getValue())
                .toList();
    }

    /** An opaque state holds the txid, the count, and the count before. */
    private static long count(String stored) {
        return stored != null && ((List<?>) Json.parse(stored)).get(1) instanceof Number count ? count.longValue() : 0;
    }
}
