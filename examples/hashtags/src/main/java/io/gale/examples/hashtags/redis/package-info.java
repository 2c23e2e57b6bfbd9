/** The Redis through which the topology reaches the page. */
@NullMarked
package io.gale.examples.hashtags.redis;

import org.jspecify.annotations.NullMarked;
