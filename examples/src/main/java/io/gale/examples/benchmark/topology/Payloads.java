package io.gale.examples.benchmark.topology;

import java.util.Random;
import java.util.stream.Collectors;

/** The values that pipelines carry. */
public final class Payloads {
    private static final int VOCABULARY = 20_000;
    /** Values share this many arrays, so that the samples do not fill the heap. */
    private static final int ARRAYS = 16;

    private Payloads() {}

    /** Texts of about 80 characters. */
    public static Sample.Maker texts() {
        return random -> once(sentence(random));
    }

    /** The same text nine times in ten. */
    public static Sample.Maker hotKey() {
        return random -> once(random.nextInt(10) == 0 ? sentence(random) : sentence(new Random(0)));
    }

    public static Sample.Maker bytes(int length) {
        byte[][] arrays = new byte[ARRAYS][];
        return random -> {
            int index = random.nextInt(ARRAYS);
            if (arrays[index] == null) {
                arrays[index] = new byte[length];
                random.nextBytes(arrays[index]);
            }
            return once(arrays[index]);
        };
    }

    /** Instances of {@link Order}, which the topology must register. */
    public static Sample.Maker orders() {
        return random -> once(Order.random(random));
    }

    /** Ten words, whose frequencies fall with their rank as those of prose do. */
    static String sentence(Random random) {
        return random.doubles(10)
                .mapToObj(draw -> "word" + (int) Math.pow(VOCABULARY, draw))
                .collect(Collectors.joining(" "));
    }

    /** Cheap, since the sinks take it of every value. */
    static long digest(Object value) {
        if (value instanceof String text) {
            return text.length();
        }
        if (value instanceof byte[] bytes) {
            return (long) bytes.length + bytes[0] + bytes[bytes.length - 1];
        }
        return ((Order) value).digest();
    }

    private static Sample once(Object value) {
        return new Sample(value, 1, digest(value));
    }
}
