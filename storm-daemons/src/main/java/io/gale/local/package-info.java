/** A whole cluster in one JVM, behind {@code LocalCluster}. */
@NullMarked
package io.gale.local;

import org.jspecify.annotations.NullMarked;
