/** Functions that callers reach through a DRPC server. */
@NullMarked
package io.gale.examples.drpc;

import org.jspecify.annotations.NullMarked;
