/** Settings and submission: where a topology's main method starts. */
@NullMarked
package org.apache.storm;

import org.jspecify.annotations.NullMarked;
