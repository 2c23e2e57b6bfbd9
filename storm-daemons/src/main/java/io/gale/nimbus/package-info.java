/** Nimbus: takes topologies and commands, decides where executors run, and tells the supervisors. */
@NullMarked
package io.gale.nimbus;

import org.jspecify.annotations.NullMarked;
