// What Nimbus serves beyond Storm's calls, on the same port. Run ../../../generate after an edit.

include "statistics.thrift"
include "storm.thrift"

namespace java io.gale.generated

// ---- Rebalancing

enum RebalancePhase {
  // Accepted, and waiting for the scheduler or for an earlier move to end.
  PLANNING = 1
  STARTING_WORKERS = 2
  DRAINING = 3
  SWITCHING = 4
  DONE = 5
  // The topology runs on as it was. The note says why.
  CALLED_OFF = 6
}

// An executor that ends or begins, or does both in different workers. A worker is written host:port.
struct ExecutorMove {
  1: required string component
  2: required storm.ExecutorInfo tasks
  3: optional string from_worker
  4: optional string to_worker
}

// The latest rebalance of a topology. The lists and counts are empty until it is planned.
struct RebalanceProgress {
  1: required RebalancePhase phase
  2: required list<ExecutorMove> moves
  3: required i32 executors_kept
  4: required list<string> workers_added
  5: required list<string> workers_removed
  // Sentences for the operator: what was asked for and cannot be had, and what went wrong.
  6: required list<string> notes
  // The workers that the phase still waits for.
  7: required list<string> waiting_for
  // How long the spouts were paused. Set once it is done.
  8: optional i64 pause_millis
}

// ---- Logs

struct LogChunk {
  1: required binary data
  // Where the data starts in the file. It is less than was asked for if the file has rolled over.
  2: required i64 offset
  3: required i64 file_size
}

exception UnavailableException {
  1: required string msg
}

// ---- Between daemons

struct FileReference {
  1: required string sha256
  2: required i64 size
}

service Control extends storm.Nimbus {
  RebalanceProgress getRebalanceProgress(1: string name)
      throws (1: storm.NotAliveException e)

  statistics.TopologyStatistics getTopologyStatistics(
      1: string name, 2: statistics.StatisticsWindow window, 3: bool withExecutors)
      throws (1: storm.NotAliveException e)

  // Reads up to 256 KiB of the log of the worker on a host and port. A negative offset counts from the end.
  // A log that has not been begun is empty.
  LogChunk readWorkerLog(1: string topologyId, 2: string host, 3: i32 port, 4: i64 offset, 5: i32 length)
      throws (1: UnavailableException e)

  // For supervisors, and for workers whose supervisor is away. The strings are records of io.gale.cluster, as JSON.
  void report(1: string supervisorReport)
      throws (1: UnavailableException e)
  string awaitOrders(1: string supervisorId, 2: string knownVersion)
      throws (1: UnavailableException e)
  string reportOrphan(1: string supervisorId, 2: string workerReport)
      throws (1: UnavailableException e)

  // For supervisors and other Nimbuses: the files that topologies are made of.
  binary readFile(1: string sha256, 2: i64 offset)
      throws (1: UnavailableException e)
  list<FileReference> listNeededFiles()
      throws (1: UnavailableException e)
  void replicateFiles(1: list<FileReference> files)
      throws (1: UnavailableException e)
}
