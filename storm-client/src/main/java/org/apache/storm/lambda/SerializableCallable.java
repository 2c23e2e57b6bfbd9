package org.apache.storm.lambda;

import java.io.Serializable;
import java.util.concurrent.Callable;

/** A {@link Callable} that can be sent to workers. */
public interface SerializableCallable<R> extends Callable<R>, Serializable {}
