# Gale's settings. With none, every daemon listens on this machine only, and `storm dev` needs nothing more.
# docs/settings.md lists them all, and `storm localconfvalue KEY` prints the value in effect.
# docs/production.md sets up several hosts. docs/migration.md starts from a storm.yaml that was written for Apache Storm.

## Hosts
# Naming any host but this one in nimbus.seeds, drpc.servers, storm.local.hostname or ui.host opens the daemons to the
# network. That needs one of the two choices under "Security".

# storm.zookeeper.servers: ["localhost"]
# storm.zookeeper.port: 2181

# Every host that runs a Nimbus. One leads, and the others stand by.
# nimbus.seeds: ["localhost"]
# nimbus.thrift.port: 6627

# drpc.servers: ["localhost"]

# The name by which other hosts reach this one.
# storm.local.hostname: "localhost"

# 0.0.0.0 serves the UI on every address.
# ui.host: "127.0.0.1"
# ui.port: 8080

## Security
# Whoever reaches Nimbus can run code. See docs/security.md.

# Either run `storm key create`, and copy the key to every host. Then links use mutual TLS, and the UI asks for a login.
# The key is found beside this file without any setting. With this one, a daemon does not start if the key is missing.
# gale.key.file: "cluster.key"

# Or trust everyone on the network, as Apache Storm does.
# gale.network.trusted: true

## Folders
# A relative path is under the folder that holds bin. Unset, they are storm-local and logs there, or in
# ~/.local/state/gale if the installation cannot be written.

# storm.local.dir: "/var/lib/gale"
# storm.log.dir: "/var/log/gale"

## Workers and JVMs

# A supervisor runs at most one worker on each of these ports.
# supervisor.slots.ports: [6700, 6701, 6702, 6703]
# worker.heap.memory.mb: 768

# Flags for every worker's JVM, and for a daemon's.
# worker.childopts: "-Xmx%HEAP-MEM%m"
# nimbus.childopts: "-Xmx1g"
