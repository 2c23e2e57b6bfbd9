/** The one type of Nimbus that schedulers name. */
@NullMarked
package org.apache.storm.daemon.nimbus;

import org.jspecify.annotations.NullMarked;
