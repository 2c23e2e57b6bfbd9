/** Posts, their hashtags, and where they come from. */
@NullMarked
package io.gale.examples.hashtags.posts;

import org.jspecify.annotations.NullMarked;
