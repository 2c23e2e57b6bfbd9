/** The cluster's key: its file, how it is replaced, and the TLS and tokens that come from it. */
@NullMarked
package io.gale.security;

import org.jspecify.annotations.NullMarked;
