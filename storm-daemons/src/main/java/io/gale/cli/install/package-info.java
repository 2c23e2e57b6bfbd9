/** Commands that describe this installation. */
@NullMarked
package io.gale.cli.install;

import org.jspecify.annotations.NullMarked;
