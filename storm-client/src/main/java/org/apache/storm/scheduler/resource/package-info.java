/** The scheduler that packs by CPU and memory. */
@NullMarked
package org.apache.storm.scheduler.resource;

import org.jspecify.annotations.NullMarked;
