/** Ways to adjust how tuple values cross between workers. */
@NullMarked
package org.apache.storm.serialization;

import org.jspecify.annotations.NullMarked;
