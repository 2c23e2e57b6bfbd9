/** The shapes of Trident's windows. */
@NullMarked
package org.apache.storm.trident.windowing.config;

import org.jspecify.annotations.NullMarked;
