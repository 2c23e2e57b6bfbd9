/** Commands that run daemons in the foreground. */
@NullMarked
package io.gale.cli.daemon;

import org.jspecify.annotations.NullMarked;
