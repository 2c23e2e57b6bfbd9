/** What figures, errors and stacks mean to an operator. All of it is pure. */
@NullMarked
package io.gale.ui.insight;

import org.jspecify.annotations.NullMarked;
