package io.gale.ui.access;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;

/** The token that each browser logged in with, by a random id. They are in memory alone. Thread-safe. */
final class Sessions {
    static final Duration MAX_AGE = Duration.ofHours(12);

    /** One more ends the session that has been idle longest. */
    static final int MAX_COUNT = 10_000;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Cache<String, String> tokens;

    Sessions(Ticker clock) {
        tokens = CacheBuilder.newBuilder()
                .concurrencyLevel(1) // Or the limit would be one for each segment.
                .maximumSize(MAX_COUNT)
                .expireAfterWrite(MAX_AGE)
                .ticker(clock)
                .build();
    }

    static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** Returns the new session's id. */
    String begin(String token) {
        String id = randomHex(32);
        tokens.put(id, token);
        return id;
    }

    Optional<String> tokenOf(String id) {
        return Optional.ofNullable(tokens.getIfPresent(id));
    }

    void end(String id) {
        tokens.invalidate(id);
    }
}
