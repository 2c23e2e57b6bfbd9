package io.gale.examples.drpc;

import java.io.Serializable;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.storm.utils.Utils;

/**
 * A made-up social network that stands in for a database. Its rows follow from the seed, so every task sees the same
 * ones without storing any, and each look-up takes as long as a query would.
 *
 * <p>It has 100 URLs, {@code url-1} to {@code url-100}, and some five million follower records: 50,000 accounts tweet,
 * and each has followers among a million people.
 */
record FollowerGraph(long seed, int lookUpMillis) implements Serializable {
    static final int ACCOUNTS = 50_000;

    /** The URL that most accounts tweeted. The n-th has an n-th as many. */
    static final String HARDEST_URL = "url-1";

    private static final int MOST_TWEETERS = 2000;
    private static final int PEOPLE = 1_000_000;
    private static final int MEAN_FOLLOWERS = 100;

    /** Returns the accounts that tweeted a URL. */
    int[] tweeters(String url) {
        Utils.sleep(lookUpMillis);
        if (!url.matches("url-([1-9]\\d?|100)")) {
            return new int[0];
        }
        int rank = Integer.parseInt(url.substring("url-".length()));
        return row(-rank)
                .ints(0, ACCOUNTS)
                .distinct()
                .limit(MOST_TWEETERS / rank)
                .toArray();
    }

    /** Returns the people who follow an account. */
    int[] followers(int account) {
        Utils.sleep(lookUpMillis);
        SplittableRandom row = row(account);
        long count = Math.round(-MEAN_FOLLOWERS * StrictMath.log(1 - row.nextDouble()));
        return row.ints(0, PEOPLE).distinct().limit(count).toArray();
    }

    /** Returns how many people follow someone who tweeted the URL, making one look-up after another. */
    long reach(String url) {
        return IntStream.of(tweeters(url))
                .flatMap(account -> IntStream.of(followers(account)))
                .distinct()
                .count();
    }

    private SplittableRandom row(int key) {
        return new SplittableRandom((seed << Integer.SIZE) + key);
    }
}
