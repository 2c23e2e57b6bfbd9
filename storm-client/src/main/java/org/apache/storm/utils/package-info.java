/** Clients and small tools that topologies use. */
@NullMarked
package org.apache.storm.utils;

import org.jspecify.annotations.NullMarked;
