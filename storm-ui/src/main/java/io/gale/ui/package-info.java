/** The web server: pages, Storm's REST API and metrics. */
@NullMarked
package io.gale.ui;

import org.jspecify.annotations.NullMarked;
