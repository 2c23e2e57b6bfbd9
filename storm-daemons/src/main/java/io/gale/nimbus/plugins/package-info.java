/** Runs the operator's own classes in Nimbus, so that none of them can stop it. */
@NullMarked
package io.gale.nimbus.plugins;

import org.jspecify.annotations.NullMarked;
