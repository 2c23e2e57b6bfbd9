/** Settings: which exist, where they come from, and what their values may be. */
@NullMarked
package io.gale.config;

import org.jspecify.annotations.NullMarked;
