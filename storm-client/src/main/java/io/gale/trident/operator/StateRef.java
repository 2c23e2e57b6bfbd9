package io.gale.trident.operator;

import java.io.Serializable;
import org.apache.storm.trident.state.StateFactory;

/** Names one of a topology's states. All operators that name it run in one bolt. */
public record StateRef(int id, StateFactory factory) implements Serializable {}
