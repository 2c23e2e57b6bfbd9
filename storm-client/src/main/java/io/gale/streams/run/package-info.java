/** The steps that stream operations become, and the bolts that run them. */
@NullMarked
package io.gale.streams.run;

import org.jspecify.annotations.NullMarked;
