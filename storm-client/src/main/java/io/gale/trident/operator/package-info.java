/** The operations of a stream, as a task runs them. They know nothing of bolts, tasks or the network. */
@NullMarked
package io.gale.trident.operator;

import org.jspecify.annotations.NullMarked;
