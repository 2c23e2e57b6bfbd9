/** What Nimbus asks of a scheduler, and the guard that keeps a faulty one from harming the cluster. */
@NullMarked
package io.gale.scheduler;

import org.jspecify.annotations.NullMarked;
