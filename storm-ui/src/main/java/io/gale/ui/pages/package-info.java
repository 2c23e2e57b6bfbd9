/** The web pages. Each is a record that is loaded from Nimbus, and a template in src/main/jte that shows it. */
@NullMarked
package io.gale.ui.pages;

import org.jspecify.annotations.NullMarked;
