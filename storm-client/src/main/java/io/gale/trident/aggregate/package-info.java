/** Combiners, reducers, groups, chains and joins, each as one of Trident's general kinds of operation. */
@NullMarked
package io.gale.trident.aggregate;

import org.jspecify.annotations.NullMarked;
