/** The versions of what Gale stores. docs/formats.md lists them. */
@NullMarked
package io.gale.format;

import org.jspecify.annotations.NullMarked;
