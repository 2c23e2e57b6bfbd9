package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Rebalance;
import io.gale.cluster.TopologyRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the scheduler wants one topology.
 *
 * @param basis the record that it was shown
 * @param rebalance the rebalance that it was asked to plan, if any
 * @param complete whether the workers hold every executor
 * @param mayMove whether running executors may be moved without a rebalance
 * @param waitSecs how long such a move may drain
 */
record Proposal(
        TopologyRecord basis,
        @Nullable Rebalance rebalance,
        List<AssignedWorker> workers,
        boolean complete,
        String status,
        boolean mayMove,
        int waitSecs) {}
