/** Settings as text: JSON, as Storm's protocols use it, and the hiding of secrets. */
@NullMarked
package io.gale.text;

import org.jspecify.annotations.NullMarked;
