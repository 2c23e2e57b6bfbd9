/** What Trident's states share. */
@NullMarked
package io.gale.trident.state;

import org.jspecify.annotations.NullMarked;
