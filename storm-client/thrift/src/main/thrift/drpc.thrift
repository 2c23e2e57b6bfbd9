// What Gale's spouts and bolts say to a DRPC server, on its invocations port.

namespace java io.gale.generated

include "storm.thrift"

/** A frame of its own, with no message header, that the server sends on a subscribed connection. */
struct PushedRequests {
  1: required list<storm.DRPCRequest> requests
}

/** How a request ended: with a result, or with a failure's message. */
struct Outcome {
  1: required string id
  2: optional string result
  3: optional string failure
}

service DrpcTasks extends storm.DistributedRPCInvocations {
  /** Ties this connection to one function. After the reply, the server sends only PushedRequests on it. */
  void subscribe(1: string functionName)

  /** Lets the server push until it has pushed `total` requests on this connection, counted from its start. */
  oneway void demand(1: i64 total)

  /** Puts requests that were pushed but not emitted back in their queue. */
  oneway void giveBack(1: list<string> ids)

  /** Answers callers. An outcome for a request that has ended is ignored. */
  void settle(1: list<Outcome> outcomes)
}
