/** Ways for a spout to wait when it has nothing to emit. */
@NullMarked
package org.apache.storm.policy;

import org.jspecify.annotations.NullMarked;
