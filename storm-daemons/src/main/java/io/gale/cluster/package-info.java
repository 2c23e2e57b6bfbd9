/** What Nimbus, supervisors and workers share: the cluster's records, their messages, and the store's interface. */
@NullMarked
package io.gale.cluster;

import org.jspecify.annotations.NullMarked;
