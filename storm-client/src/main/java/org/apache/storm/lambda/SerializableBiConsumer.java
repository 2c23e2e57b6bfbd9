package org.apache.storm.lambda;

import java.io.Serializable;
import java.util.function.BiConsumer;

/** A {@link BiConsumer} that can be sent to workers. */
public interface SerializableBiConsumer<T, U> extends BiConsumer<T, U>, Serializable {}
