/** The topology that ranks hashtags and picks the posts that have a top one. */
@NullMarked
package io.gale.examples.hashtags.topology;

import org.jspecify.annotations.NullMarked;
