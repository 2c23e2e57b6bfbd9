/** {@code storm check}: what would keep a jar or a storm.yaml from working here. Classes are read, never loaded. */
@NullMarked
package io.gale.check;

import org.jspecify.annotations.NullMarked;
