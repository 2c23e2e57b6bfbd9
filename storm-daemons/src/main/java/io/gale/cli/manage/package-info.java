/** Commands that change a running topology. */
@NullMarked
package io.gale.cli.manage;

import org.jspecify.annotations.NullMarked;
