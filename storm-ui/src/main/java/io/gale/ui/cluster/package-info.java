/** The web server's only way to the cluster. */
@NullMarked
package io.gale.ui.cluster;

import org.jspecify.annotations.NullMarked;
