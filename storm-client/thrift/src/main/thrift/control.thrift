// What Nimbus serves beyond Storm's calls, on the same port. Run ../../../generate after an edit.

include "history.thrift"
include "metrics.thrift"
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

// ---- Workers

// A slot of one topology. Its logs outlive the worker.
struct WorkerId {
  1: required string topology_id
  2: required string host
  3: required i32 port
}

struct WorkerState {
  1: required WorkerId id
  2: required string supervisor_id
  // How many executors of each component it has.
  3: required map<string, i32> executors
  // Unset unless it runs.
  4: optional i32 uptime_secs
  // How many launches in a row have failed, and the latest cause.
  5: required i32 failures
  6: required string problem
  // How many tasks of each component it has.
  7: optional map<string, i32> tasks
}

// ---- Logs

struct LogFile {
  1: required string name
  2: required i64 size
  3: required i64 modified_millis
}

struct LogMatch {
  // Where the line starts in the file.
  1: required i64 offset
  // The line, or of a long one the part around the match.
  2: required string line
}

struct LogMatches {
  // The last in the file comes first.
  1: required list<LogMatch> matches
  // All from here on has been searched. Unless it is 0, ask again with it for more.
  2: required i64 searched_from
}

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

// ---- State

// A task, and the worker that claims to run it. Nimbus refuses one that the assignment does not bear out.
struct StateOwner {
  1: required string topology_id
  2: required i32 task
  3: required string host
  4: required i32 port
}

struct StoredState {
  // The number of writes that have taken effect.
  1: required i64 version
  // Oldest first. readFile serves them.
  2: required list<FileReference> segments
}

struct StateWrite {
  1: required string namespace_id
  // The version that it builds on, and how many of that version's segments stay, oldest first.
  2: required i64 version
  3: required i32 segments_kept
  // The finished upload of the segment that follows them.
  4: required string upload
  // The checkpoint with which it takes effect. Without one, it does so at once.
  5: optional i64 txid
}

// Someone else has written the state since the caller read it.
exception StaleStateException {
  1: required string msg
}

service Control extends storm.Nimbus {
  RebalanceProgress getRebalanceProgress(1: string name)
      throws (1: storm.NotAliveException e)

  statistics.TopologyStatistics getTopologyStatistics(
      1: string name, 2: statistics.StatisticsWindow window, 3: bool withExecutors)
      throws (1: storm.NotAliveException e)

  // The latest values of the metrics that a topology's tasks have registered.
  list<metrics.UserMetric> getUserMetrics(1: string id)
      throws (1: storm.NotAliveException e)

  // Reads up to 256 KiB of the log of the worker on a host and port. A negative offset counts from the end.
  // A log that has not been begun is empty.
  LogChunk readWorkerLog(1: string topologyId, 2: string host, 3: i32 port, 4: i64 offset, 5: i32 length)
      throws (1: UnavailableException e)

  // The logs of a worker. Only the names in this list can be read and searched.
  list<LogFile> listWorkerLogs(1: WorkerId worker)
      throws (1: UnavailableException e)
  LogChunk readWorkerLogFile(1: WorkerId worker, 2: string file, 3: i64 offset, 4: i32 length)
      throws (1: UnavailableException e)
  // Finds lines that hold a text, in any letter case, going back from an offset, or from the end if that is negative.
  LogMatches searchWorkerLog(1: WorkerId worker, 2: string file, 3: string text, 4: i64 before)
      throws (1: UnavailableException e)
  // The stacks of a running worker, as jstack prints them.
  string dumpWorkerThreads(1: WorkerId worker)
      throws (1: UnavailableException e)

  // The errors in getTopologyInfo, without the cost of its statistics.
  map<string, list<storm.ErrorInfo>> getTopologyErrors(1: string id)
      throws (1: storm.NotAliveException e)

  // The workers of a topology, or of all if the id is null.
  list<WorkerState> getWorkerStates(1: string id)
      throws (1: UnavailableException e)

  // The history of a component, or of the spouts together if it is null. It covers ten minutes, three hours or a day.
  history.TopologyTimeline getTopologyTimeline(1: string id, 2: string component, 3: statistics.StatisticsWindow window)
      throws (1: storm.NotAliveException e)
  // Of a topology, or of all if the id is null. One that is too young to have been sampled is left out.
  list<history.TopologyGlance> getTopologyGlances(1: string id)
      throws (1: UnavailableException e)

  // For supervisors, and for workers whose supervisor is away. The strings are records of io.gale.cluster, as JSON.
  void report(1: string supervisorReport)
      throws (1: UnavailableException e)
  string awaitOrders(1: string supervisorId, 2: string knownVersion)
      throws (1: UnavailableException e)
  string reportOrphan(1: string supervisorId, 2: string workerReport)
      throws (1: UnavailableException e)

  // For supervisors: the records of those of these blobs that exist.
  list<string> findBlobs(1: list<string> keys)
      throws (1: UnavailableException e)

  // For the checkpoint spout. The first calls off any checkpoint that is open, and returns the last committed txid.
  i64 recoverCheckpoints(1: StateOwner owner)
      throws (1: UnavailableException e)
  // Returns a txid that was never given before.
  i64 beginCheckpoint(1: StateOwner owner)
      throws (1: UnavailableException e)
  // Makes all writes of a checkpoint take effect together. False if they never will. It may be repeated.
  bool commitCheckpoint(1: StateOwner owner, 2: i64 txid)
      throws (1: UnavailableException e)

  // For stateful tasks. A write may be repeated.
  StoredState readState(1: StateOwner owner, 2: string namespaceId)
      throws (1: UnavailableException e)
  void writeState(1: StateOwner owner, 2: StateWrite write)
      throws (1: UnavailableException e, 2: StaleStateException stale)

  // For supervisors, workers and other Nimbuses: the files that topologies are made of.
  binary readFile(1: string sha256, 2: i64 offset)
      throws (1: UnavailableException e)
  list<FileReference> listNeededFiles()
      throws (1: UnavailableException e)
  void replicateFiles(1: list<FileReference> files)
      throws (1: UnavailableException e)
}
