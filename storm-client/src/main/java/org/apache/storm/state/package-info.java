/** The state of stateful bolts, and what a provider of such state implements. */
@NullMarked
package org.apache.storm.state;

import org.jspecify.annotations.NullMarked;
