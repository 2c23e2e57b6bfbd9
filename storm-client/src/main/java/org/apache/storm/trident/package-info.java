/** Trident: streams of numbered batches that commit in order, for results that are exact whatever fails. */
@NullMarked
package org.apache.storm.trident;

import org.jspecify.annotations.NullMarked;
