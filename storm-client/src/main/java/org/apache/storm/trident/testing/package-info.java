/** Spouts, states and functions for tests and examples. */
@NullMarked
package org.apache.storm.trident.testing;

import org.jspecify.annotations.NullMarked;
