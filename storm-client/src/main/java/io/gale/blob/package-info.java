/** What clients, Nimbus and workers agree on about blobs. */
@NullMarked
package io.gale.blob;

import org.jspecify.annotations.NullMarked;
