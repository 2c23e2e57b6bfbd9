/** Storm's REST API, with its routes, field names and value types. */
@NullMarked
package io.gale.ui.api;

import org.jspecify.annotations.NullMarked;
