/** Bolts that know when they have seen every tuple of a request or batch. */
@NullMarked
package org.apache.storm.coordination;

import org.jspecify.annotations.NullMarked;
