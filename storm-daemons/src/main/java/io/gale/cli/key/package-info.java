/** The command that makes, shows and replaces the cluster's key. */
@NullMarked
package io.gale.cli.key;

import org.jspecify.annotations.NullMarked;
