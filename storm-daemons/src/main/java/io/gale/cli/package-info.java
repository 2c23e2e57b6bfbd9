/** The {@code storm} command: finds the subcommand, runs it, and turns its failure into plain words. */
@NullMarked
package io.gale.cli;

import org.jspecify.annotations.NullMarked;
