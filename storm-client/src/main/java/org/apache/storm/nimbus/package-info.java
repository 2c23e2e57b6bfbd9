/** The plug-ins through which Nimbus checks topologies and tells of what is done to them. */
@NullMarked
package org.apache.storm.nimbus;

import org.jspecify.annotations.NullMarked;
