/** The benchmark command, which runs the same jar on Gale and on Apache Storm and compares them. */
@NullMarked
package io.gale.examples.benchmark;

import org.jspecify.annotations.NullMarked;
