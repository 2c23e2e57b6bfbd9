package io.gale.state;

import org.jspecify.annotations.Nullable;

/**
 * Takes images of a {@link Table}'s entries. An image never changes, whatever becomes of the value.
 *
 * @param <I> the image
 */
public interface Imaging<K, V, I> {
    /** Returns an image of an entry: {@code earlier} itself, if that shows the same. */
    I image(K key, V value, @Nullable I earlier);

    /** Returns a value as the image shows it. */
    V restore(I image);
}
