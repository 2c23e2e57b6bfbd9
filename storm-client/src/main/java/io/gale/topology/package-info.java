/** The shape of a topology: its components, their tasks, and what makes it valid. */
@NullMarked
package io.gale.topology;

import org.jspecify.annotations.NullMarked;
