/** The links between a topology's tasks and DRPC servers, remote or in process. */
@NullMarked
package io.gale.drpc;

import org.jspecify.annotations.NullMarked;
