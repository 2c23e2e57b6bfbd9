/** Base classes that leave a spout or bolt only its essential methods to write. */
@NullMarked
package org.apache.storm.topology.base;

import org.jspecify.annotations.NullMarked;
