/** The command that shows the top hashtags of geotagged posts on a world map. */
@NullMarked
package io.gale.examples.hashtags;

import org.jspecify.annotations.NullMarked;
