/** The spout and bolts that a Trident graph runs as. They use nothing but the public API of spouts and bolts. */
@NullMarked
package io.gale.trident.run;

import org.jspecify.annotations.NullMarked;
