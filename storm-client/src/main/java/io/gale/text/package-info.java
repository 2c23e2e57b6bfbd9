/** JSON, as settings and Storm's protocols use it. */
@NullMarked
package io.gale.text;

import org.jspecify.annotations.NullMarked;
