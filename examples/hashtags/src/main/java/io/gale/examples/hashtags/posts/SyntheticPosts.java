package io.gale.examples.hashtags.posts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/** Endless made-up posts from real cities, whose topics rise and fall. A seed always gives the same ones. */
public record SyntheticPosts(long seed) implements PostSource {
    private static final String ANY_LANGUAGE = "*";
    private static final double SCATTER_DEGREES = 1.1;
    private static final int SHORTEST_WAVE = 8_000;

    private record City(String language, String name, double lat, double lon) {}

    /** A text whose popularity swings between a tenth of its peak and all of it, over a wave of so many posts. */
    private record Topic(String text, List<City> cities, double peak, double wave, double phase) {
        double popularity(long posts) {
            return peak * (0.55 + 0.45 * Math.sin(2 * Math.PI * (posts / wave + phase)));
        }
    }

    @Override
    public String name() {
        return "seed " + seed;
    }

    @Override
    public boolean isSynthetic() {
        return true;
    }

    @Override
    public Posts open(Consumer<String> problems) throws IOException {
        Random random = new Random(seed);
        List<City> cities = rows("cities.tsv").stream()
                .map(row -> new City(row[0], row[1], Double.parseDouble(row[2]), Double.parseDouble(row[3])))
                .toList();
        return new Generator(
                rows("topics.tsv").stream()
                        .map(row -> topic(row[0], row[1], cities, random))
                        .toList(),
                random);
    }

    private static Topic topic(String language, String text, List<City> all, Random random) {
        List<City> cities = all.stream()
                .filter(city -> language.equals(ANY_LANGUAGE) || city.language().equals(language))
                .toList();
        double peak = Math.pow(cities.size(), 0.25) * Math.exp(random.nextDouble(2));
        return new Topic(text, cities, peak, SHORTEST_WAVE * random.nextDouble(1, 3), random.nextDouble());
    }

    private static List<String[]> rows(String resource) throws IOException {
        try (InputStream in = Objects.requireNonNull(SyntheticPosts.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .toList();
        }
    }

    private static final class Generator implements Posts {
        private final List<Topic> topics;
        private final Random random;
        private long posts;

        Generator(List<Topic> topics, Random random) {
            this.topics = topics;
            this.random = random;
        }

        @Override
        public Optional<Post> next() {
            posts++;
            Topic topic = pickTopic();
            City city = topic.cities().get(random.nextInt(topic.cities().size()));
            double lon = Math.IEEEremainder(scatter(city.lon()), 360);
            return Optional.of(new Post(topic.text(), scatter(city.lat()), lon, city.name()));
        }

        private Topic pickTopic() {
            double left = random.nextDouble(topics.stream()
                    .mapToDouble(topic -> topic.popularity(posts))
                    .sum());
            for (Topic topic : topics) {
                left -= topic.popularity(posts);
                if (left < 0) {
                    return topic;
                }
            }
            return topics.get(topics.size() - 1);
        }

        private double scatter(double degrees) {
            return degrees + SCATTER_DEGREES * random.nextGaussian();
        }
    }
}
