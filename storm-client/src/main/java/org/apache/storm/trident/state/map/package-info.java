/** States that are maps, with the bookkeeping that makes a repeated batch harmless. */
@NullMarked
package org.apache.storm.trident.state.map;

import org.jspecify.annotations.NullMarked;
