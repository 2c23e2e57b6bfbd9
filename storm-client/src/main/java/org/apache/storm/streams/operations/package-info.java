/** The functions that stream operations take. They travel to the workers, and so are serializable. */
@NullMarked
package org.apache.storm.streams.operations;

import org.jspecify.annotations.NullMarked;
