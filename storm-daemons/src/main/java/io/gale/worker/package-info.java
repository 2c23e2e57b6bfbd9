/** A worker: one engine that follows Nimbus's directives, and the process around it. */
@NullMarked
package io.gale.worker;

import org.jspecify.annotations.NullMarked;
