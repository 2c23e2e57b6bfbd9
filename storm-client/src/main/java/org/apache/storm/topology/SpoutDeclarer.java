package org.apache.storm.topology;

/** Sets a spout's settings. */
public interface SpoutDeclarer extends ComponentConfigurationDeclarer<SpoutDeclarer> {}
