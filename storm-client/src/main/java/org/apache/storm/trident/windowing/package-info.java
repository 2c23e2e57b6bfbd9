/** Where Trident's windows keep their tuples. */
@NullMarked
package org.apache.storm.trident.windowing;

import org.jspecify.annotations.NullMarked;
