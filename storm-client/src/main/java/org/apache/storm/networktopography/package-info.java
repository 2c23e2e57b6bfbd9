/** The plug-in that tells schedulers which rack each host is in. */
@NullMarked
package org.apache.storm.networktopography;

import org.jspecify.annotations.NullMarked;
