/** The supervisor: keeps the workers that Nimbus wants on one machine running. */
@NullMarked
package io.gale.supervisor;

import org.jspecify.annotations.NullMarked;
