/** Spouts and bolts written as lambdas. */
@NullMarked
package org.apache.storm.lambda;

import org.jspecify.annotations.NullMarked;
