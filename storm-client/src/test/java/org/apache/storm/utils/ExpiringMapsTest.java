package org.apache.storm.utils;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ExpiringMapsTest {
    @Test
    void anEntryLivesOneRotationForEachBucketSinceItWasLastPut() {
        Map<String, Integer> expired = new HashMap<>();
        RotatingMap<String, Integer> map = new RotatingMap<>(2, expired::put);
        map.put("old", 1);
        map.put("renewed", 2);
        map.put("removed", 3);
        assertThat(map.rotate()).isEmpty();

        map.put("renewed", 4);
        assertThat(map.remove("removed")).isEqualTo(3);
        assertThat(map.size()).isEqualTo(2);

        assertThat(map.rotate()).isEqualTo(expired).isEqualTo(Map.of("old", 1));
        assertThat(map.containsKey("old")).isFalse();
        assertThat(map.get("renewed")).isEqualTo(4);
    }

    @Test
    void aCacheExpiresByItselfAndNeverEarly() throws Exception {
        CompletableFuture<Long> expiredAt = new CompletableFuture<>();
        TimeCacheMap<String, Integer> cache =
                new TimeCacheMap<>(1, 11, (key, value) -> expiredAt.complete(System.nanoTime()));
        long putAt = System.nanoTime();
        cache.put("key", 1);

        assertThat(expiredAt.get(30, SECONDS) - putAt).isGreaterThanOrEqualTo(SECONDS.toNanos(1));
        assertThat(cache.size()).isZero();
        cache.cleanup();
    }
}
