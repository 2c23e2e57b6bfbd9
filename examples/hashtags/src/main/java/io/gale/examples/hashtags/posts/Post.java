package io.gale.examples.hashtags.posts;

/**
 * A geotagged post.
 *
 * @param place the name of where it was written, or empty
 */
public record Post(String text, double lat, double lon, String place) {}
