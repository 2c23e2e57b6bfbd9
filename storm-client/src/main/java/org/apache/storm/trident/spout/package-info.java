/** Sources of batches. */
@NullMarked
package org.apache.storm.trident.spout;

import org.jspecify.annotations.NullMarked;
