/** Runs the child processes of shell spouts and bolts. */
@NullMarked
package io.gale.multilang;

import org.jspecify.annotations.NullMarked;
