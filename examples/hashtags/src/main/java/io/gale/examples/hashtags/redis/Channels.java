package io.gale.examples.hashtags.redis;

import java.net.URI;

/** The two Redis channels of the topology with this name. */
public record Channels(URI redis, String name) {
    public String ranking() {
        return name + ":ranking";
    }

    public String posts() {
        return name + ":posts";
    }
}
