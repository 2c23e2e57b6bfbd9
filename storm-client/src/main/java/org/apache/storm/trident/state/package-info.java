/** What batches commit to and queries read. */
@NullMarked
package org.apache.storm.trident.state;

import org.jspecify.annotations.NullMarked;
