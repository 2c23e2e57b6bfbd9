/** The tuples that Trident's operations see. */
@NullMarked
package org.apache.storm.trident.tuple;

import org.jspecify.annotations.NullMarked;
