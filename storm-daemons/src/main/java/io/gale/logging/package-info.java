/** Logback, set up in code: a rolling file, the console and the standard streams. */
@NullMarked
package io.gale.logging;

import org.jspecify.annotations.NullMarked;
