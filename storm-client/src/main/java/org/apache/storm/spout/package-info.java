/** Sources of tuples, and schemes that turn bytes into values. */
@NullMarked
package org.apache.storm.spout;

import org.jspecify.annotations.NullMarked;
