/** Grouped streams and chains of aggregators. */
@NullMarked
package org.apache.storm.trident.fluent;

import org.jspecify.annotations.NullMarked;
