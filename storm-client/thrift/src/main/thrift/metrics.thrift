// The metrics that spouts and bolts register. docs/metrics.md says how they are read. Run ../../../generate after an edit.

namespace java io.gale.generated

enum UserMetricKind {
  // Only grows, for as long as its task lives.
  COUNTER = 1
  GAUGE = 2
  HISTOGRAM = 3
  // A histogram of seconds.
  TIMER = 4
}

struct UserMetric {
  1: required string component
  2: required i32 task
  3: required string name
  // For one entry of a metric whose value is a map. Otherwise empty.
  4: required string key
  5: required UserMetricKind kind
  // Of a histogram or a timer, how many values it has been given.
  6: required double value
  // Of a histogram or a timer, by quantile from 0 to 1.
  7: optional map<double, double> quantiles
}

// From a worker to Nimbus.
struct UserMetricsReport {
  1: required list<UserMetric> metrics
  // Its worker counts as silent if no other report comes within this time.
  2: required i64 valid_secs
}
