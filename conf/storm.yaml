# Gale's settings. With none, every daemon listens on this machine only, and `storm dev` needs nothing more.
# A storm.yaml written for Apache Storm works as it is. `storm localconfvalue KEY` prints the value in effect.

# storm.zookeeper.servers: ["localhost"]
# storm.zookeeper.port: 2181

# nimbus.seeds: ["localhost"]
# nimbus.thrift.port: 6627

# Where daemons keep jars and state. A relative path is under the folder that holds bin.
# storm.local.dir: "storm-local"

# A supervisor runs at most one worker on each of these ports.
# supervisor.slots.ports: [6700, 6701, 6702, 6703]

# drpc.servers: ["localhost"]

# Flags for a daemon's JVM, and for every worker's.
# nimbus.childopts: "-Xmx1g"
# worker.childopts: "-Xmx%HEAP-MEM%m"
