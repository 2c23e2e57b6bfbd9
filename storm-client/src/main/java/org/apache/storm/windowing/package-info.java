/** What a windowed bolt is given. */
@NullMarked
package org.apache.storm.windowing;

import org.jspecify.annotations.NullMarked;
