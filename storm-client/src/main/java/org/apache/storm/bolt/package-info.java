/** Bolts that are ready to use. */
@NullMarked
package org.apache.storm.bolt;

import org.jspecify.annotations.NullMarked;
