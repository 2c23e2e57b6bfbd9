/** The default state: served from memory, and stored on every Nimbus before it commits. */
@NullMarked
package io.gale.state.durable;

import org.jspecify.annotations.NullMarked;
