package org.apache.storm.trident.operation;

/** An operation that takes one tuple at a time. */
public interface EachOperation extends Operation {}
