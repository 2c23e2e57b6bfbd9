/** What all commands share: settings, the connection to Nimbus, and output that is safe for a terminal. */
@NullMarked
package io.gale.cli.base;

import org.jspecify.annotations.NullMarked;
