package org.apache.storm.topology;

/** Sets a bolt's inputs and settings. */
public interface BoltDeclarer extends InputDeclarer<BoltDeclarer>, ComponentConfigurationDeclarer<BoltDeclarer> {}
