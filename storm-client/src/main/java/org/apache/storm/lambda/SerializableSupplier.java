package org.apache.storm.lambda;

import java.io.Serializable;
import java.util.function.Supplier;

/** A {@link Supplier} that can be sent to workers. */
public interface SerializableSupplier<T> extends Supplier<T>, Serializable {}
