/** The links between workers: frames that are neither lost nor repeated while both ends live, and credit for them. */
@NullMarked
package io.gale.engine.net;

import org.jspecify.annotations.NullMarked;
