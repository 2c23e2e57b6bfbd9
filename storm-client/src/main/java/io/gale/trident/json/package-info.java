/** The JSON that Trident stores and answers with. */
@NullMarked
package io.gale.trident.json;

import org.jspecify.annotations.NullMarked;
