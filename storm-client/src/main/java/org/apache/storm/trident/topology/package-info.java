/** How a batch is identified. */
@NullMarked
package org.apache.storm.trident.topology;

import org.jspecify.annotations.NullMarked;
