/** Key-value state that lives in memory and can go back to its last commit. */
@NullMarked
package io.gale.state;

import org.jspecify.annotations.NullMarked;
