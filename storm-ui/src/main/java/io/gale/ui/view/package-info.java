/** The parts that pages are made of: addresses, tables, plots and figures as text. */
@NullMarked
package io.gale.ui.view;

import org.jspecify.annotations.NullMarked;
