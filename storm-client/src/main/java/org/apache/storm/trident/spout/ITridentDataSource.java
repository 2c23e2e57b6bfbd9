package org.apache.storm.trident.spout;

import java.io.Serializable;

/** Any of Trident's own kinds of spout. */
public interface ITridentDataSource extends Serializable {}
