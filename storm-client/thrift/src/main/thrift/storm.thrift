// The part of Storm's wire contract that Gale serves. Names, field ids and requiredness are fixed by the clients and
// topology jars that already exist: add what Storm has, change nothing. Run ../../../generate after an edit.

namespace java org.apache.storm.generated

// ---- Topologies

struct ShellComponent {
  1: string execution_command
  2: string script
}

union JavaObjectArg {
  1: i32 int_arg
  2: i64 long_arg
  3: string string_arg
  4: bool bool_arg
  5: binary binary_arg
  6: double double_arg
}

struct JavaObject {
  1: required string full_class_name
  2: required list<JavaObjectArg> args_list
}

// A spout or bolt itself. Only workers open it.
union ComponentObject {
  1: binary serialized_java
  2: ShellComponent shell
  3: JavaObject java_object
}

struct GlobalStreamId {
  1: required string componentId
  2: required string streamId
}

struct NullStruct {}

// `fields` with no field is the global grouping.
union Grouping {
  1: list<string> fields
  2: NullStruct shuffle
  3: NullStruct all
  4: NullStruct none
  5: NullStruct direct
  6: JavaObject custom_object
  7: binary custom_serialized
  8: NullStruct local_or_shuffle
}

struct StreamInfo {
  1: required list<string> output_fields
  2: required bool direct
}

struct ComponentCommon {
  1: required map<GlobalStreamId, Grouping> inputs
  2: required map<string, StreamInfo> streams
  3: optional i32 parallelism_hint
  4: optional string json_conf
}

struct SpoutSpec {
  1: required ComponentObject spout_object
  2: required ComponentCommon common
}

struct Bolt {
  1: required ComponentObject bolt_object
  2: required ComponentCommon common
}

// Never run; StormTopology requires the map that would hold it.
struct StateSpoutSpec {
  1: required ComponentObject state_spout_object
  2: required ComponentCommon common
}

struct SharedMemory {
  1: required string name
  2: optional double on_heap
  3: optional double off_heap_worker
  4: optional double off_heap_node
}

struct StormTopology {
  1: required map<string, SpoutSpec> spouts
  2: required map<string, Bolt> bolts
  3: required map<string, StateSpoutSpec> state_spouts
  4: optional list<binary> worker_hooks
  5: optional list<string> dependency_jars
  6: optional list<string> dependency_artifacts
  7: optional string storm_version
  8: optional string jdk_version
  9: optional map<string, set<string>> component_to_shared_memory
  10: optional map<string, SharedMemory> shared_memory
}

struct NodeInfo {
  1: required string node
  2: required set<i64> port
}

// ---- Options of commands

enum TopologyInitialStatus {
  ACTIVE = 1
  INACTIVE = 2
}

struct Credentials {
  1: required map<string, string> creds
  2: optional string topoOwner
}

struct SubmitOptions {
  1: required TopologyInitialStatus initial_status
  2: optional Credentials creds
}

struct KillOptions {
  1: optional i32 wait_secs
}

// What a scheduler has put in one worker. The shared amounts are part of the others.
struct WorkerResources {
  1: optional double mem_on_heap
  2: optional double mem_off_heap
  3: optional double cpu
  4: optional double shared_mem_on_heap
  5: optional double shared_mem_off_heap
  6: optional map<string, double> resources
  7: optional map<string, double> shared_resources
}

struct RebalanceOptions {
  1: optional i32 wait_secs
  2: optional i32 num_workers
  3: optional map<string, i32> num_executors
  4: optional map<string, map<string, double>> topology_resources_overrides
  5: optional string topology_conf_overrides
  6: optional string principal
}

enum NumErrorsChoice {
  ALL = 0
  NONE = 1
  ONE = 2
}

struct GetInfoOptions {
  1: optional NumErrorsChoice num_err_choice
}

struct DebugOptions {
  1: optional bool enable
  2: optional double samplingpct
}

enum LogLevelAction {
  UNCHANGED = 1
  UPDATE = 2
  REMOVE = 3
}

struct LogLevel {
  1: required LogLevelAction action
  2: optional string target_log_level
  3: optional i32 reset_log_level_timeout_secs
  4: optional i64 reset_log_level_timeout_epoch
  5: optional string reset_log_level
}

struct LogConfig {
  2: optional map<string, LogLevel> named_logger_level
}

// ---- What runs, and how it fares

struct NimbusSummary {
  1: required string host
  2: required i32 port
  3: required i32 uptime_secs
  4: required bool isLeader
  5: required string version
  6: optional i32 tlsPort
}

struct SupervisorSummary {
  1: required string host
  2: required i32 uptime_secs
  3: required i32 num_workers
  4: required i32 num_used_workers
  5: required string supervisor_id
  6: optional string version = "VERSION_NOT_PROVIDED"
  7: optional map<string, double> total_resources
  8: optional double used_mem
  9: optional double used_cpu
  10: optional double fragmented_mem
  11: optional double fragmented_cpu
  12: optional bool blacklisted
  13: optional map<string, double> used_generic_resources
}

struct TopologySummary {
  1: required string id
  2: required string name
  3: required i32 num_tasks
  4: required i32 num_executors
  5: required i32 num_workers
  6: required i32 uptime_secs
  7: required string status
  8: optional string storm_version
  9: optional string topology_version
  513: optional string sched_status
  514: optional string owner
  515: optional i32 replication_count
  521: optional double requested_memonheap
  522: optional double requested_memoffheap
  523: optional double requested_cpu
  524: optional double assigned_memonheap
  525: optional double assigned_memoffheap
  526: optional double assigned_cpu
  527: optional map<string, double> requested_generic_resources
  528: optional map<string, double> assigned_generic_resources
}

struct ClusterSummary {
  1: required list<SupervisorSummary> supervisors
  3: required list<TopologySummary> topologies
  4: required list<NimbusSummary> nimbuses
}

// Both ends are included.
struct ExecutorInfo {
  1: required i32 task_start
  2: required i32 task_end
}

// By window, then by input stream.
struct BoltStats {
  1: required map<string, map<GlobalStreamId, i64>> acked
  2: required map<string, map<GlobalStreamId, i64>> failed
  3: required map<string, map<GlobalStreamId, double>> process_ms_avg
  4: required map<string, map<GlobalStreamId, i64>> executed
  5: required map<string, map<GlobalStreamId, double>> execute_ms_avg
}

// By window, then by stream.
struct SpoutStats {
  1: required map<string, map<string, i64>> acked
  2: required map<string, map<string, i64>> failed
  3: required map<string, map<string, double>> complete_ms_avg
}

union ExecutorSpecificStats {
  1: BoltStats bolt
  2: SpoutStats spout
}

// A window is its length in seconds, or ":all-time".
struct ExecutorStats {
  1: required map<string, map<string, i64>> emitted
  2: required map<string, map<string, i64>> transferred
  3: required ExecutorSpecificStats specific
  4: required double rate
}

struct ExecutorSummary {
  1: required ExecutorInfo executor_info
  2: required string component_id
  3: required string host
  4: required i32 port
  5: required i32 uptime_secs
  7: optional ExecutorStats stats
}

struct ErrorInfo {
  1: required string error
  2: required i32 error_time_secs
  3: optional string host
  4: optional i32 port
}

struct TopologyInfo {
  1: required string id
  2: required string name
  3: required i32 uptime_secs
  4: required list<ExecutorSummary> executors
  5: required string status
  6: required map<string, list<ErrorInfo>> errors
  7: optional map<string, DebugOptions> component_debug
  8: optional string storm_version
  513: optional string sched_status
  514: optional string owner
  515: optional i32 replication_count
  521: optional double requested_memonheap
  522: optional double requested_memoffheap
  523: optional double requested_cpu
  524: optional double assigned_memonheap
  525: optional double assigned_memoffheap
  526: optional double assigned_cpu
}

struct OwnerResourceSummary {
  1: required string owner
  2: optional i32 total_topologies
  3: optional i32 total_executors
  4: optional i32 total_workers
  5: optional double memory_usage
  6: optional double cpu_usage
  7: optional double memory_guarantee
  8: optional double cpu_guarantee
  9: optional double memory_guarantee_remaining
  10: optional double cpu_guarantee_remaining
  11: optional i32 isolated_node_guarantee
  12: optional i32 total_tasks
  13: optional double requested_on_heap_memory
  14: optional double requested_off_heap_memory
  15: optional double requested_total_memory
  16: optional double requested_cpu
  17: optional double assigned_on_heap_memory
  18: optional double assigned_off_heap_memory
}

// ---- Blobs

enum AccessControlType {
  OTHER = 1
  USER = 2
}

struct AccessControl {
  1: required AccessControlType type
  2: optional string name
  3: required i32 access
}

struct SettableBlobMeta {
  1: required list<AccessControl> acl
  2: optional i32 replication_factor
}

struct ReadableBlobMeta {
  1: required SettableBlobMeta settable
  2: required i64 version
}

struct ListBlobsResult {
  1: required list<string> keys
  2: required string session
}

struct BeginDownloadResult {
  1: required i64 version
  2: required string session
  3: optional i64 data_size
}

// ---- Refusals

exception AuthorizationException {
  1: required string msg
}

exception AlreadyAliveException {
  1: required string msg
}

exception NotAliveException {
  1: required string msg
}

exception InvalidTopologyException {
  1: required string msg
}

exception KeyNotFoundException {
  1: required string msg
}

exception KeyAlreadyExistsException {
  1: required string msg
}

exception IllegalStateException {
  1: required string msg
}

// ---- Nimbus

service Nimbus {
  // Every client asks this first.
  NimbusSummary getLeader()
      throws (1: AuthorizationException aze)

  // Submitting. The location of an upload is an opaque token.
  bool isTopologyNameAllowed(1: string name)
      throws (1: AuthorizationException aze)
  string beginFileUpload()
      throws (1: AuthorizationException aze)
  void uploadChunk(1: string location, 2: binary chunk)
      throws (1: AuthorizationException aze)
  void finishFileUpload(1: string location)
      throws (1: AuthorizationException aze)
  void submitTopology(1: string name, 2: string uploadedJarLocation, 3: string jsonConf, 4: StormTopology topology)
      throws (1: AlreadyAliveException e, 2: InvalidTopologyException ite, 3: AuthorizationException aze)
  void submitTopologyWithOpts(
      1: string name, 2: string uploadedJarLocation, 3: string jsonConf, 4: StormTopology topology,
      5: SubmitOptions options)
      throws (1: AlreadyAliveException e, 2: InvalidTopologyException ite, 3: AuthorizationException aze)

  // Commands, by topology name.
  void killTopology(1: string name)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  void killTopologyWithOpts(1: string name, 2: KillOptions options)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  void activate(1: string name)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  void deactivate(1: string name)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  void rebalance(1: string name, 2: RebalanceOptions options)
      throws (1: NotAliveException e, 2: InvalidTopologyException ite, 3: AuthorizationException aze)

  // Turns event logging on or off, for the whole topology if the component is empty.
  void debug(1: string name, 2: string component, 3: bool enable, 4: double samplingPercentage)
      throws (1: NotAliveException e, 2: AuthorizationException aze)

  // Questions. Settings travel as JSON.
  string getNimbusConf()
      throws (1: AuthorizationException aze)
  ClusterSummary getClusterInfo()
      throws (1: AuthorizationException aze)
  list<TopologySummary> getTopologySummaries()
      throws (1: AuthorizationException aze)
  TopologySummary getTopologySummary(1: string id)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  TopologySummary getTopologySummaryByName(1: string name)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  TopologyInfo getTopologyInfo(1: string id)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  TopologyInfo getTopologyInfoWithOpts(1: string id, 2: GetInfoOptions options)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  TopologyInfo getTopologyInfoByName(1: string name)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  TopologyInfo getTopologyInfoByNameWithOpts(1: string name, 2: GetInfoOptions options)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  string getTopologyConf(1: string id)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  StormTopology getTopology(1: string id)
      throws (1: NotAliveException e, 2: AuthorizationException aze)
  StormTopology getUserTopology(1: string id)
      throws (1: NotAliveException e, 2: AuthorizationException aze)

  // Of every owner, if none is named.
  list<OwnerResourceSummary> getOwnerResourceSummaries(1: string owner)
      throws (1: AuthorizationException aze)

  // Despite the name of the argument, these two take a topology id.
  void setLogConfig(1: string name, 2: LogConfig config)
  LogConfig getLogConfig(1: string name)

  // Blobs. A session is an opaque token.
  ReadableBlobMeta getBlobMeta(1: string key)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
  string beginCreateBlob(1: string key, 2: SettableBlobMeta meta)
      throws (1: AuthorizationException aze, 2: KeyAlreadyExistsException kae)
  string beginUpdateBlob(1: string key)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
  void uploadBlobChunk(1: string session, 2: binary chunk)
      throws (1: AuthorizationException aze)
  void finishBlobUpload(1: string session)
      throws (1: AuthorizationException aze)
  void createStateInZookeeper(1: string key)
  void cancelBlobUpload(1: string session)
      throws (1: AuthorizationException aze)
  void deleteBlob(1: string key)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf, 3: IllegalStateException ise)
  void setBlobMeta(1: string key, 2: SettableBlobMeta meta)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
  bool isRemoteBlobExists(1: string blobKey)
      throws (1: AuthorizationException aze)
  BeginDownloadResult beginBlobDownload(1: string key)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
  // The chunk after the last one is empty.
  binary downloadBlobChunk(1: string session)
      throws (1: AuthorizationException aze)
  // Begin with an empty session, and pass on the one that comes back until no keys do.
  ListBlobsResult listBlobs(1: string session)
  i32 getBlobReplication(1: string key)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
  i32 updateBlobReplication(1: string key, 2: i32 replication)
      throws (1: AuthorizationException aze, 2: KeyNotFoundException knf)
}

// ---- DRPC

enum DRPCExceptionType {
  INTERNAL_ERROR = 0
  SERVER_SHUTDOWN = 1
  SERVER_TIMEOUT = 2
  FAILED_REQUEST = 3
}

exception DRPCExecutionException {
  1: required string msg
  2: optional DRPCExceptionType type
}

// Both fields are empty when no request waits.
struct DRPCRequest {
  1: required string func_args
  2: required string request_id
}

service DistributedRPC {
  string execute(1: string functionName, 2: string funcArgs)
      throws (1: DRPCExecutionException e, 2: AuthorizationException aze)
}

service DistributedRPCInvocations {
  void failRequest(1: string id)
      throws (1: AuthorizationException aze)
  void failRequestV2(1: string id, 2: DRPCExecutionException e)
      throws (1: AuthorizationException aze)
  DRPCRequest fetchRequest(1: string functionName)
      throws (1: AuthorizationException aze)
  void result(1: string id, 2: string result)
      throws (1: AuthorizationException aze)
}
