/** What holds for every request, whatever its route. */
@NullMarked
package io.gale.ui.http;

import org.jspecify.annotations.NullMarked;
