/** Windows whose contents are checkpointed. */
@NullMarked
package io.gale.state.window;

import org.jspecify.annotations.NullMarked;
