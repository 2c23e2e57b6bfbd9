/** Runs that maltreat a cluster of real processes and check that it loses nothing. See docs/failures.md. */
@NullMarked
package io.gale.examples.chaos;

import org.jspecify.annotations.NullMarked;
