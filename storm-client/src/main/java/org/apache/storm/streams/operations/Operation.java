package org.apache.storm.streams.operations;

import java.io.Serializable;

/** What all functions of the Streams API are. Each task runs a copy of its own. */
public interface Operation extends Serializable {}
