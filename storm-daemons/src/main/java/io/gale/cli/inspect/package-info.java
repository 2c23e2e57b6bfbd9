/** Commands that show what runs, and how it fares. */
@NullMarked
package io.gale.cli.inspect;

import org.jspecify.annotations.NullMarked;
