/** How the Streams API hashes and copies users' values. */
@NullMarked
package io.gale.streams.value;

import org.jspecify.annotations.NullMarked;
