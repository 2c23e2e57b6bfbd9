/** Operations that are ready to use. */
@NullMarked
package org.apache.storm.trident.operation.builtin;

import org.jspecify.annotations.NullMarked;
