/** The client's side of the wire: connecting, finding the leader, submitting. */
@NullMarked
package io.gale.client;

import org.jspecify.annotations.NullMarked;
