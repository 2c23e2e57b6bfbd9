/** The windows of the Streams API. */
@NullMarked
package org.apache.storm.streams.windowing;

import org.jspecify.annotations.NullMarked;
