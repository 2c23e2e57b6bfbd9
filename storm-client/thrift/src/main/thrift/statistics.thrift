// What topologies measure. docs/statistics.md defines each figure. Run ../../../generate after an edit.

include "storm.thrift"

namespace java io.gale.generated

// ---- For clients

enum StatisticsWindow {
  TEN_SECONDS = 1
  TEN_MINUTES = 2
  THREE_HOURS = 3
  ONE_DAY = 4
  ALL_TIME = 5
}

enum ComponentKind {
  SPOUT = 1
  BOLT = 2
  ACKER = 3
}

// An exact number of tuples in the window, and the rate that it comes to.
struct Count {
  1: required i64 total
  2: required double per_second
}

// A distribution of durations. All figures are 0 if count is.
struct Latency {
  1: required i64 count
  2: required double mean_ms
  3: required double p50_ms
  4: required double p90_ms
  5: required double p99_ms
  6: required double max_ms
  // How many durations each bucket holds, by its upper bound in nanoseconds. Empty buckets are left out.
  7: required map<i64, i64> buckets
  // The sum of the durations.
  8: optional double total_ms
}

struct OutputStatistics {
  1: required string stream
  2: required bool system
  3: required Count emitted
  4: required Count transferred
  // These three are of spouts.
  5: required Count acked
  6: required Count failed
  7: required double complete_ms
}

struct InputStatistics {
  1: required string component
  2: required string stream
  3: required bool system
  4: required Count executed
  5: required Count acked
  6: required Count failed
  7: required double execute_ms
  8: required double process_ms
}

// What an executor or a component did in the window, and what it holds now.
struct Figures {
  // Sums over the user's streams; for an acker, over all of them.
  1: required Count emitted
  2: required Count transferred
  3: required Count executed
  4: required Count acked
  5: required Count failed
  6: required list<OutputStatistics> outputs
  7: required list<InputStatistics> inputs
  8: required Latency execute
  9: required Latency process
  10: required Latency complete
  // The parts of the time, from 0 to 1, spent working and held back. For a component, those of the executor with most.
  11: required double capacity
  12: required double held_back
  // Tuples in the inbox now, the limit on them, and open trees. For a component, the sums.
  13: required i64 queued
  14: required i64 queue_limit
  15: required i64 pending
}

// A call into user code that has not returned.
struct StuckCall {
  1: required i32 task
  2: required double seconds
  // Innermost frame first.
  3: required list<string> stack
}

struct ExecutorFigures {
  1: required storm.ExecutorInfo tasks
  // Unset while the executor has no worker.
  2: optional string host
  3: optional i32 port
  // False if its worker is not heard from; then only ALL_TIME has figures.
  4: required bool reporting
  5: required double uptime_secs
  6: required Figures figures
  7: optional StuckCall stuck
}

struct ComponentFigures {
  1: required string id
  2: required ComponentKind kind
  3: required i32 num_tasks
  4: required i32 num_executors
  5: required Figures figures
  6: required list<StuckCall> stuck
  // Empty unless they were asked for.
  7: required list<ExecutorFigures> executors
  // The tuples of the executor with most, as a multiple of the mean. Unset with one executor, or no tuples.
  8: optional double skew
  // How many of its executors are not heard from.
  9: optional i32 num_silent
}

enum Verdict {
  // Some executors do not report yet.
  UNKNOWN = 1
  // Nothing holds the topology back.
  KEEPING_UP = 2
  STUCK = 3
  NEEDS_EXECUTORS = 4
  // Each task has an executor already, and only a new submit adds tasks.
  NEEDS_TASKS = 5
  // One task gets most of its component's tuples.
  SKEWED = 6
  NEEDS_CPU = 7
  PENDING_LIMIT = 8
  // Executors wait for one another, yet none is busy.
  SLOW_LINKS = 9
}

// What limits a topology, judged by the last ten seconds.
struct Bottleneck {
  1: required Verdict verdict
  2: optional string component
  // A sentence or two for the operator.
  3: required string explanation
  // Both are set if a rebalance would help. The command is quoted for a POSIX shell.
  4: optional storm.RebalanceOptions rebalance
  5: optional string command
}

struct TopologyStatistics {
  1: required string id
  2: required string name
  3: required StatisticsWindow window
  // Spouts, then bolts, each after those that feed it; ackers last.
  4: required list<ComponentFigures> components
  5: required Bottleneck bottleneck
  // While this stays the same, all-time totals grow with the tuples and never fall or leap.
  6: optional i32 totals_epoch
}

// ---- From workers to Nimbus. A worker may be older than its Nimbus, so fields keep their ids and meanings.

// A row of counts. Zeros at either end are left out.
struct CountRow {
  1: required i32 start
  2: required list<i64> counts
}

struct StreamTally {
  // Set for an input.
  1: optional string component
  2: required string stream
  3: required CountRow counts
}

// See io.gale.stats.Tally.
struct TallyRecord {
  1: required CountRow times
  2: required list<StreamTally> streams
  3: required CountRow execute
  4: required CountRow process
  5: required CountRow complete
}

struct ExecutorRecord {
  1: required storm.ExecutorInfo tasks
  // A window that is left out equals the next longer one.
  2: required map<StatisticsWindow, TallyRecord> windows
  3: required i64 queued
  4: required i64 queue_limit
  5: required i64 pending
  6: optional StuckCall stuck
}

struct WorkerRecord {
  1: required list<ExecutorRecord> executors
  // What executors that have ended did in all, by their first task.
  2: required map<i32, TallyRecord> retired
  3: required i64 pid
  // The part of its machine's CPU, from 0 to 1, that the process used in the last seconds.
  4: required double cpu_share
  // In the file where Nimbus adds up the workers that are gone: their ids.
  5: optional list<i64> absorbed
}
