/** The events that task hooks receive. */
@NullMarked
package org.apache.storm.hooks.info;

import org.jspecify.annotations.NullMarked;
