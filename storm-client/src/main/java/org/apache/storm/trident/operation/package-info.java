/** What a Trident stream does to its tuples. */
@NullMarked
package org.apache.storm.trident.operation;

import org.jspecify.annotations.NullMarked;
