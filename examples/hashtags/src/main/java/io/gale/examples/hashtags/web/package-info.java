/** The page's server. */
@NullMarked
package io.gale.examples.hashtags.web;

import org.jspecify.annotations.NullMarked;
