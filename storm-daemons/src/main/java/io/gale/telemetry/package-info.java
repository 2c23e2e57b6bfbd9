/** A worker's side of metrics and event logging: reads what tasks have registered, and sends it where it is wanted. */
@NullMarked
package io.gale.telemetry;

import org.jspecify.annotations.NullMarked;
