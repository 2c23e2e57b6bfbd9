/** The spout and bolts that make a topology a remotely callable function. */
@NullMarked
package org.apache.storm.drpc;

import org.jspecify.annotations.NullMarked;
