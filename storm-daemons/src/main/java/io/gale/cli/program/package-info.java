/** Commands that run a topology's main class. */
@NullMarked
package io.gale.cli.program;

import org.jspecify.annotations.NullMarked;
