/** Configures Kryo so that ordinary values cross workers whole, with no registration. */
@NullMarked
package io.gale.serialization;

import org.jspecify.annotations.NullMarked;
