/** How batches reach an executor, and the credit that bounds how many may be on their way. */
@NullMarked
package io.gale.engine.flow;

import org.jspecify.annotations.NullMarked;
