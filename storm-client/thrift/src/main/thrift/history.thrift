// What Nimbus remembers of the last day. docs/statistics.md says how it is sampled. Run ../../../generate after an edit.

include "statistics.thrift"

namespace java io.gale.generated

// How a component fared at one time, or a topology's spouts together. Counts are per second.
struct HistoryPoint {
  1: required i64 at_millis
  2: required double emitted
  3: required double executed
  4: required double acked
  5: required double failed
  // Complete latency for spouts, and execute latency for the others. 0 if there was nothing to time.
  6: required double p50_ms
  7: required double p90_ms
  8: required double p99_ms
  9: required double capacity
  10: required double held_back
}

enum HistoryEventKind {
  REBALANCED = 1
  // Executors moved without a rebalance, as when a host is lost.
  MOVED = 2
  WORKER_RESTARTED = 3
  ACTIVATED = 4
  DEACTIVATED = 5
}

struct HistoryEvent {
  1: required i64 at_millis
  2: required HistoryEventKind kind
  // A sentence for the operator.
  3: required string text
}

// Both lists are oldest first.
struct TopologyTimeline {
  1: required i64 from_millis
  2: required i64 to_millis
  // The usual time between points. A much longer one is a gap.
  3: required i64 step_millis
  4: required list<HistoryPoint> points
  5: required list<HistoryEvent> events
}

// A topology at the latest sample, which costs Nimbus nothing to tell.
struct TopologyGlance {
  1: required string id
  2: required statistics.Bottleneck bottleneck
  // Of its spouts together.
  3: required HistoryPoint latest
  // The component that fails the greatest part of its tuples, if any fails some, and that part.
  4: optional string failing_component
  5: optional double failing_share
  6: optional i64 last_error_millis
  7: optional i64 last_restart_millis
  // What the spouts emitted each second, at each sample of the last ten minutes, oldest first.
  8: required list<double> throughput
}
