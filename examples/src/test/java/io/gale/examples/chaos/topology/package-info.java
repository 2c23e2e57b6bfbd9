/** Numbered tuples whose fate is written to files. This package alone is the jar that the runs submit. */
@NullMarked
package io.gale.examples.chaos.topology;

import org.jspecify.annotations.NullMarked;
