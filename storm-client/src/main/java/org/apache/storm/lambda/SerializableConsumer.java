package org.apache.storm.lambda;

import java.io.Serializable;
import java.util.function.Consumer;

/** A {@link Consumer} that can be sent to workers. */
public interface SerializableConsumer<T> extends Consumer<T>, Serializable {}
