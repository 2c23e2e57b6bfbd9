package io.gale.cluster;

import java.util.List;

/**
 * What a supervisor sends about once a second, and at once when it has news.
 *
 * @param slots all that are in use
 * @param news what its workers have reported since the last time
 */
public record SupervisorReport(
        SupervisorInfo supervisor, List<SlotReport> slots, List<WorkerReport> news, List<LogRequest.Answer> logs) {}
