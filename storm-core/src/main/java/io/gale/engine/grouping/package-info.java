/** The rules that pick a tuple's receivers. */
@NullMarked
package io.gale.engine.grouping;

import org.jspecify.annotations.NullMarked;
