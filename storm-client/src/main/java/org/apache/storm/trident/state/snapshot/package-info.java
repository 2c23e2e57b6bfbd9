/** States that hold one value. */
@NullMarked
package org.apache.storm.trident.state.snapshot;

import org.jspecify.annotations.NullMarked;
