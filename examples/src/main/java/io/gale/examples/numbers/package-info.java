/** The classic first topology: a spout of random numbers, and a bolt that writes them to a file. */
@NullMarked
package io.gale.examples.numbers;

import org.jspecify.annotations.NullMarked;
