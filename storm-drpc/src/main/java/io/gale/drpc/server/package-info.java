/** The DRPC server: a request broker, and the Thrift, HTTP and in-process ways to reach it. */
@NullMarked
package io.gale.drpc.server;

import org.jspecify.annotations.NullMarked;
