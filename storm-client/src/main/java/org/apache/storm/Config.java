package org.apache.storm;

import com.esotericsoftware.kryo.Serializer;
import io.gale.config.Settings;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.serialization.IKryoDecorator;
import org.apache.storm.serialization.IKryoFactory;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A topology's settings, and the names of all of Storm's. Add keys of your own freely; values must be what JSON can hold.
 *
 * <p>The manual's page on settings says which ones Gale acts on. Each setter has a static twin for any other map.
 */
public class Config extends HashMap<String, Object> {
    private static final long serialVersionUID = -1550278723792864455L;

    /** How many worker processes the topology runs in. */
    public static final String TOPOLOGY_WORKERS = "topology.workers";

    /** A component's number of tasks. Unset, it is the parallelism hint. */
    public static final String TOPOLOGY_TASKS = "topology.tasks";

    /** The most tasks that a spout or bolt gets. */
    public static final String TOPOLOGY_MAX_TASK_PARALLELISM = "topology.max.task.parallelism";

    /** How many ackers track tuple trees. Unset, one for each worker; 0 turns tracking off. */
    public static final String TOPOLOGY_ACKER_EXECUTORS = "topology.acker.executors";

    /** How long a tuple tree may stay open before it fails. */
    public static final String TOPOLOGY_MESSAGE_TIMEOUT_SECS = "topology.message.timeout.secs";

    /** Whether tuple trees time out at all. */
    public static final String TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS = "topology.enable.message.timeouts";

    /** The most open tuple trees for each spout task. Unset or 0, no limit. */
    public static final String TOPOLOGY_MAX_SPOUT_PENDING = "topology.max.spout.pending";

    /** How often each bolt task gets a tick tuple. Unset, never. */
    public static final String TOPOLOGY_TICK_TUPLE_FREQ_SECS = "topology.tick.tuple.freq.secs";

    /** Whether tuples are logged as they pass. */
    public static final String TOPOLOGY_DEBUG = "topology.debug";

    /** Whether shuffle groupings deal tuples in turn, whatever the load and the distance. */
    public static final String TOPOLOGY_DISABLE_LOADAWARE_MESSAGING = "topology.disable.loadaware.messaging";

    /** The number of threads in a worker's shared executor. */
    public static final String TOPOLOGY_WORKER_SHARED_THREAD_POOL_SIZE = "topology.worker.shared.thread.pool.size";

    /** The wait strategy of a spout with nothing to emit. Unset, Gale paces it. */
    public static final String TOPOLOGY_SPOUT_WAIT_STRATEGY = "topology.spout.wait.strategy";

    /** How long WaitStrategyPark parks. */
    public static final String TOPOLOGY_SPOUT_WAIT_PARK_MICROSEC = "topology.spout.wait.park.microsec";

    /** How many times WaitStrategyProgressive spins at first. */
    public static final String TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL1_COUNT =
            "topology.spout.wait.progressive.level1.count";

    /** How many times WaitStrategyProgressive then parks briefly. */
    public static final String TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL2_COUNT =
            "topology.spout.wait.progressive.level2.count";

    /** How long WaitStrategyProgressive sleeps from then on. */
    public static final String TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS =
            "topology.spout.wait.progressive.level3.sleep.millis";

    /** The period over which an executor's reported errors are counted. */
    public static final String TOPOLOGY_ERROR_THROTTLE_INTERVAL_SECS = "topology.error.throttle.interval.secs";

    /** How many of an executor's reported errors are stored in each period. */
    public static final String TOPOLOGY_MAX_ERROR_REPORT_PER_INTERVAL = "topology.max.error.report.per.interval";

    /** The classes of task hooks that every task gets. */
    public static final String TOPOLOGY_AUTO_TASK_HOOKS = "topology.auto.task.hooks";

    /** Whether tuples that stay in one worker are serialized too, to find faults early. */
    public static final String TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE = "topology.testing.always.try.serialize";

    /** How many tuples an executor's inbox holds. */
    public static final String TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE = "topology.executor.receive.buffer.size";

    /** How many frames may wait to be sent to another worker. */
    public static final String TOPOLOGY_TRANSFER_BUFFER_SIZE = "topology.transfer.buffer.size";

    /** Classes to register with Kryo: names, or maps from a name to that of its serializer. */
    public static final String TOPOLOGY_KRYO_REGISTER = "topology.kryo.register";

    /** The classes of decorators that adjust each Kryo instance. */
    public static final String TOPOLOGY_KRYO_DECORATORS = "topology.kryo.decorators";

    /** The class that makes Kryo instances. */
    public static final String TOPOLOGY_KRYO_FACTORY = "topology.kryo.factory";

    /** Whether a registered class that cannot be found is passed over. */
    public static final String TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS = "topology.skip.missing.kryo.registrations";

    /** Whether values that Kryo cannot carry unaided travel by Java serialization. */
    public static final String TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION = "topology.fall.back.on.java.serialization";

    /** JVM options for this topology's workers, after worker.childopts. */
    public static final String TOPOLOGY_WORKER_CHILDOPTS = "topology.worker.childopts";

    /** Garbage collector options for this topology's workers, in place of worker.gc.childopts. */
    public static final String TOPOLOGY_WORKER_GC_CHILDOPTS = "topology.worker.gc.childopts";

    /** Entries added to the end of the workers' class path. */
    public static final String TOPOLOGY_CLASSPATH = "topology.classpath";

    /** Variables added to the workers' environment. */
    public static final String TOPOLOGY_ENVIRONMENT = "topology.environment";

    /** The most heap that the components in one worker may ask for. */
    public static final String TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB = "topology.worker.max.heap.size.mb";

    /** The heap that each of a component's executors asks for. */
    public static final String TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB =
            "topology.component.resources.onheap.memory.mb";

    /** The topology's name. Nimbus sets it. */
    public static final String TOPOLOGY_NAME = "topology.name";

    /** The topology's id, which differs at each submit. Nimbus sets it. */
    public static final String STORM_ID = "storm.id";

    /** Who submitted the topology. */
    public static final String TOPOLOGY_SUBMITTER_USER = "topology.submitter.user";

    /** Tells tasks where they run: distributed, or local in a LocalCluster. */
    public static final String STORM_CLUSTER_MODE = "storm.cluster.mode";

    /** Where daemons keep jars and their own state. */
    public static final String STORM_LOCAL_DIR = "storm.local.dir";

    /** The name by which others reach this machine. */
    public static final String STORM_LOCAL_HOSTNAME = "storm.local.hostname";

    /** The folder of the workers' logs, under the log folder. */
    public static final String STORM_WORKERS_ARTIFACTS_DIR = "storm.workers.artifacts.dir";

    /** The ZooKeeper hosts. */
    public static final String STORM_ZOOKEEPER_SERVERS = "storm.zookeeper.servers";

    /** The ZooKeeper port. */
    public static final String STORM_ZOOKEEPER_PORT = "storm.zookeeper.port";

    /** The ZooKeeper path under which Gale has a subtree of its own. */
    public static final String STORM_ZOOKEEPER_ROOT = "storm.zookeeper.root";

    /** The milliseconds of silence after which ZooKeeper takes a daemon for dead. */
    public static final String STORM_ZOOKEEPER_SESSION_TIMEOUT = "storm.zookeeper.session.timeout";

    /** How many milliseconds a daemon waits for ZooKeeper. */
    public static final String STORM_ZOOKEEPER_CONNECTION_TIMEOUT = "storm.zookeeper.connection.timeout";

    /** The hosts that clients ask for the leading Nimbus. */
    public static final String NIMBUS_SEEDS = "nimbus.seeds";

    /** Nimbus's port. */
    public static final String NIMBUS_THRIFT_PORT = "nimbus.thrift.port";

    /** How long a client waits for a reply. 0 is for ever. */
    public static final String STORM_THRIFT_SOCKET_TIMEOUT_MS = "storm.thrift.socket.timeout.ms";

    /** The class of a submitter hook, told of each successful submit. */
    public static final String STORM_TOPOLOGY_SUBMISSION_NOTIFIER_PLUGIN =
            "storm.topology.submission.notifier.plugin.class";

    /** JVM options for every worker. */
    public static final String WORKER_CHILDOPTS = "worker.childopts";

    /** Garbage collector options for every worker. */
    public static final String WORKER_GC_CHILDOPTS = "worker.gc.childopts";

    /** A worker's heap: what %HEAP-MEM% stands for in its JVM options. */
    public static final String WORKER_HEAP_MEMORY_MB = "worker.heap.memory.mb";

    /** The memory that a supervisor offers to the scheduler. */
    public static final String SUPERVISOR_MEMORY_CAPACITY_MB = "supervisor.memory.capacity.mb";

    /** The CPU that a supervisor offers to the scheduler; 100 is one core. */
    public static final String SUPERVISOR_CPU_CAPACITY = "supervisor.cpu.capacity";

    /** The hosts of the DRPC servers. */
    public static final String DRPC_SERVERS = "drpc.servers";

    /** The port on which a DRPC server takes calls. */
    public static final String DRPC_PORT = "drpc.port";

    /** The port on which topologies fetch DRPC requests and return results. */
    public static final String DRPC_INVOCATIONS_PORT = "drpc.invocations.port";

    // The rest of Storm's names, so that code which mentions them compiles.

    public static final String BLOBSTORE_CLEANUP_ENABLE = "blobstore.cleanup.enable";
    public static final String BLOBSTORE_DIR = "blobstore.dir";
    public static final String BLOBSTORE_HDFS_KEYTAB = "blobstore.hdfs.keytab";
    public static final String BLOBSTORE_HDFS_PRINCIPAL = "blobstore.hdfs.principal";
    public static final String CLIENT_BLOBSTORE = "client.blobstore.class";
    public static final String DISABLE_SYMLINKS = "storm.disable.symlinks";
    public static final String DRPC_AUTHORIZER_ACL = "drpc.authorizer.acl";
    public static final String DRPC_AUTHORIZER_ACL_FILENAME = "drpc.authorizer.acl.filename";
    public static final String DRPC_AUTHORIZER_ACL_STRICT = "drpc.authorizer.acl.strict";
    public static final String DRPC_INVOCATIONS_THREADS = "drpc.invocations.threads";
    public static final String DRPC_INVOCATIONS_THRIFT_TRANSPORT_PLUGIN = "drpc.invocations.thrift.transport";
    public static final String DRPC_MAX_BUFFER_SIZE = "drpc.max_buffer_size";
    public static final String DRPC_QUEUE_SIZE = "drpc.queue.size";
    public static final String DRPC_THRIFT_TRANSPORT_PLUGIN = "drpc.thrift.transport";
    public static final String DRPC_WORKER_THREADS = "drpc.worker.threads";
    public static final String EXECUTOR_METRICS_FREQUENCY_SECS = "executor.metrics.frequency.secs";
    public static final String NIMBUS_ADMINS = "nimbus.admins";
    public static final String NIMBUS_ADMINS_GROUPS = "nimbus.admins.groups";
    public static final String NIMBUS_AUTO_CRED_PLUGINS = "nimbus.autocredential.plugins.classes";
    public static final String NIMBUS_CREDENTIAL_RENEWERS = "nimbus.credential.renewers.classes";
    public static final String NIMBUS_DAEMON_USERS = "nimbus.daemon.users";
    public static final String NIMBUS_GROUPS = "nimbus.groups";
    public static final String NIMBUS_IMPERSONATION_ACL = "nimbus.impersonation.acl";
    public static final String NIMBUS_LOCAL_ASSIGNMENTS_BACKEND_CLASS = "nimbus.local.assignments.backend.class";
    public static final String NIMBUS_QUEUE_SIZE = "nimbus.queue.size";
    public static final String NIMBUS_SCHEDULER_STRATEGY_CLASS_WHITELIST = "nimbus.scheduler.strategy.class.whitelist";
    public static final String NIMBUS_SUPERVISOR_USERS = "nimbus.supervisor.users";
    public static final String NIMBUS_THRIFT_CLIENT_USE_TLS = "nimbus.thrift.client.use.tls";
    public static final String NIMBUS_THRIFT_MAX_BUFFER_SIZE = "nimbus.thrift.max_buffer_size";
    public static final String NIMBUS_THRIFT_THREADS = "nimbus.thrift.threads";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_AUTH_REQUIRED = "nimbus.thrift.tls.client.auth.required";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_CERT_PATH = "nimbus.thrift.tls.client.cert.path";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PASSWORD =
            "nimbus.thrift.tls.client.keystore.password";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PATH = "nimbus.thrift.tls.client.keystore.path";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_KEY_PATH = "nimbus.thrift.tls.client.key.path";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_TRUSTSTORE_PASSWORD =
            "nimbus.thrift.tls.client.truststore.password";
    public static final String NIMBUS_THRIFT_TLS_CLIENT_TRUSTSTORE_PATH = "nimbus.thrift.tls.client.truststore.path";
    public static final String NIMBUS_THRIFT_TLS_MAX_BUFFER_SIZE = "nimbus.thrift.tls.max_buffer_size";
    public static final String NIMBUS_THRIFT_TLS_PORT = "nimbus.thrift.tls.port";
    public static final String NIMBUS_THRIFT_TLS_SERVER_KEYSTORE_PASSWORD =
            "nimbus.thrift.tls.server.keystore.password";
    public static final String NIMBUS_THRIFT_TLS_SERVER_KEYSTORE_PATH = "nimbus.thrift.tls.server.keystore.path";
    public static final String NIMBUS_THRIFT_TLS_SERVER_ONLY = "nimbus.thrift.tls.server.only";
    public static final String NIMBUS_THRIFT_TLS_SERVER_TRUSTSTORE_PASSWORD =
            "nimbus.thrift.tls.server.truststore.password";
    public static final String NIMBUS_THRIFT_TLS_SERVER_TRUSTSTORE_PATH = "nimbus.thrift.tls.server.truststore.path";
    public static final String NIMBUS_THRIFT_TLS_THREADS = "nimbus.thrift.tls.threads";
    public static final String NIMBUS_THRIFT_TLS_TRANSPORT_PLUGIN = "nimbus.thrift.tls.transport";
    public static final String NIMBUS_THRIFT_TRANSPORT_PLUGIN = "nimbus.thrift.transport";
    public static final String NIMBUS_USERS = "nimbus.users";
    public static final String NUM_STAT_BUCKETS = "num.stat.buckets";
    public static final String PACEMAKER_AUTH_METHOD = "pacemaker.auth.method";
    public static final String PACEMAKER_CLIENT_MAX_THREADS = "pacemaker.client.max.threads";
    public static final String PACEMAKER_PORT = "pacemaker.port";
    public static final String PACEMAKER_SERVERS = "pacemaker.servers";
    public static final String PACEMAKER_THRIFT_MESSAGE_SIZE_MAX = "pacemaker.thrift.message.size.max";
    public static final String STORM_BLOBSTORE_ACL_VALIDATION_ENABLED = "storm.blobstore.acl.validation.enabled";
    public static final String STORM_BLOBSTORE_DEPENDENCY_JAR_UPLOAD_CHUNK_SIZE_BYTES =
            "storm.blobstore.dependency.jar.upload.chunk.size.bytes";
    public static final String STORM_BLOBSTORE_INPUTSTREAM_BUFFER_SIZE_BYTES =
            "storm.blobstore.inputstream.buffer.size.bytes";
    public static final String STORM_BLOBSTORE_REPLICATION_FACTOR = "storm.blobstore.replication.factor";
    public static final String STORM_CGROUP_HIERARCHY_DIR = "storm.cgroup.hierarchy.dir";
    public static final String STORM_CLUSTER_STATE_STORE = "storm.cluster.state.store";
    public static final String STORM_DAEMON_METRICS_REPORTER_PLUGIN_DURATION_UNIT =
            "storm.daemon.metrics.reporter.plugin.duration.unit";
    public static final String STORM_DAEMON_METRICS_REPORTER_PLUGIN_LOCALE =
            "storm.daemon.metrics.reporter.plugin.locale";
    public static final String STORM_DAEMON_METRICS_REPORTER_PLUGIN_RATE_UNIT =
            "storm.daemon.metrics.reporter.plugin.rate.unit";
    public static final String STORM_DO_AS_USER = "storm.doAsUser";
    public static final String STORM_GROUP_MAPPING_SERVICE_CACHE_DURATION_SECS =
            "storm.group.mapping.service.cache.duration.secs";
    public static final String STORM_GROUP_MAPPING_SERVICE_PARAMS = "storm.group.mapping.service.params";
    public static final String STORM_GROUP_MAPPING_SERVICE_PROVIDER_PLUGIN = "storm.group.mapping.service";
    public static final String STORM_HDFS_LOGIN_KEYTAB = "storm.hdfs.login.keytab";
    public static final String STORM_HDFS_LOGIN_PRINCIPAL = "storm.hdfs.login.principal";
    public static final String STORM_LOCAL_MODE_ZMQ = "storm.local.mode.zmq";
    public static final String STORM_MESSAGING_NETTY_AUTHENTICATION = "storm.messaging.netty.authentication";
    public static final String STORM_MESSAGING_NETTY_BUFFER_HIGH_WATERMARK =
            "storm.messaging.netty.buffer.high.watermark";
    public static final String STORM_MESSAGING_NETTY_BUFFER_LOW_WATERMARK =
            "storm.messaging.netty.buffer.low.watermark";
    public static final String STORM_MESSAGING_NETTY_BUFFER_SIZE = "storm.messaging.netty.buffer_size";
    public static final String STORM_MESSAGING_NETTY_CLIENT_WORKER_THREADS =
            "storm.messaging.netty.client_worker_threads";
    public static final String STORM_MESSAGING_NETTY_FLUSH_TIMEOUT_MS = "storm.messaging.netty.flush_timeout_ms";
    public static final String STORM_MESSAGING_NETTY_MAX_SLEEP_MS = "storm.messaging.netty.max_wait_ms";
    public static final String STORM_MESSAGING_NETTY_MIN_SLEEP_MS = "storm.messaging.netty.min_wait_ms";
    public static final String STORM_MESSAGING_NETTY_SERVER_WORKER_THREADS =
            "storm.messaging.netty.server_worker_threads";
    public static final String STORM_MESSAGING_NETTY_SOCKET_BACKLOG = "storm.messaging.netty.socket.backlog";
    public static final String STORM_MESSAGING_NETTY_TLS_CIPHERS = "storm.messaging.netty.tls.ciphers";
    public static final String STORM_MESSAGING_NETTY_TLS_CLIENT_KEYSTORE_PASSWORD =
            "storm.messaging.netty.tls.client.keystore.password";
    public static final String STORM_MESSAGING_NETTY_TLS_CLIENT_KEYSTORE_PATH =
            "storm.messaging.netty.tls.client.keystore.path";
    public static final String STORM_MESSAGING_NETTY_TLS_CLIENT_TRUSTSTORE_PASSWORD =
            "storm.messaging.netty.tls.client.truststore.password";
    public static final String STORM_MESSAGING_NETTY_TLS_CLIENT_TRUSTSTORE_PATH =
            "storm.messaging.netty.tls.client.truststore.path";
    public static final String STORM_MESSAGING_NETTY_TLS_ENABLE = "storm.messaging.netty.tls.enable";
    public static final String STORM_MESSAGING_NETTY_TLS_KEYSTORE_PASSWORD =
            "storm.messaging.netty.tls.keystore.password";
    public static final String STORM_MESSAGING_NETTY_TLS_KEYSTORE_PATH = "storm.messaging.netty.tls.keystore.path";
    public static final String STORM_MESSAGING_NETTY_TLS_REQUIRE_OPEN_SSL =
            "storm.messaging.netty.tls.require.open.ssl";
    public static final String STORM_MESSAGING_NETTY_TLS_SSL_PROTOCOLS = "storm.messaging.netty.tls.ssl.protocols";
    public static final String STORM_MESSAGING_NETTY_TLS_TRUSTSTORE_PASSWORD =
            "storm.messaging.netty.tls.truststore.password";
    public static final String STORM_MESSAGING_NETTY_TLS_TRUSTSTORE_PATH = "storm.messaging.netty.tls.truststore.path";
    public static final String STORM_MESSAGING_TRANSPORT = "storm.messaging.transport";
    public static final String STORM_META_SERIALIZATION_DELEGATE = "storm.meta.serialization.delegate";
    public static final String STORM_METRICS_REPORTERS = "storm.metrics.reporters";
    public static final String STORM_NETTY_MESSAGE_BATCH_SIZE = "storm.messaging.netty.transfer.batch.size";
    public static final String STORM_NETWORK_TOPOGRAPHY_PLUGIN = "storm.network.topography.plugin";
    public static final String STORM_NIMBUS_RETRY_INTERVAL = "storm.nimbus.retry.interval.millis";
    public static final String STORM_NIMBUS_RETRY_INTERVAL_CEILING = "storm.nimbus.retry.intervalceiling.millis";
    public static final String STORM_NIMBUS_RETRY_TIMES = "storm.nimbus.retry.times";
    public static final String STORM_PRINCIPAL_TO_LOCAL_PLUGIN = "storm.principal.tolocal";
    public static final String STORM_THRIFT_TLS_SOCKET_TIMEOUT_MS = "storm.thrift.tls.socket.timeout.ms";
    public static final String STORM_THRIFT_TRANSPORT_PLUGIN = "storm.thrift.transport";
    public static final String STORM_TOPOLOGY_METRICS_SYSTEM_REPORTERS = "storm.topology.metrics.system.reporters";
    public static final String STORM_ZOOKEEPER_AUTH_PAYLOAD = "storm.zookeeper.auth.payload";
    public static final String STORM_ZOOKEEPER_AUTH_SCHEME = "storm.zookeeper.auth.scheme";
    public static final String STORM_ZOOKEEPER_DRPC_ACL = "storm.zookeeper.drpcACL";
    public static final String STORM_ZOOKEEPER_RETRY_INTERVAL = "storm.zookeeper.retry.interval";
    public static final String STORM_ZOOKEEPER_RETRY_INTERVAL_CEILING = "storm.zookeeper.retry.intervalceiling.millis";
    public static final String STORM_ZOOKEEPER_RETRY_TIMES = "storm.zookeeper.retry.times";
    public static final String STORM_ZOOKEEPER_SSL_HOSTNAME_VERIFICATION = "storm.zookeeper.ssl.hostnameVerification";
    public static final String STORM_ZOOKEEPER_SSL_KEYSTORE_PASSWORD = "storm.zookeeper.ssl.keystore.password";
    public static final String STORM_ZOOKEEPER_SSL_KEYSTORE_PATH = "storm.zookeeper.ssl.keystore.path";
    public static final String STORM_ZOOKEEPER_SSL_TRUSTSTORE_PASSWORD = "storm.zookeeper.ssl.truststore.password";
    public static final String STORM_ZOOKEEPER_SSL_TRUSTSTORE_PATH = "storm.zookeeper.ssl.truststore.path";
    public static final String STORM_ZOOKEEPER_SUPERACL = "storm.zookeeper.superACL";
    public static final String STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD = "storm.zookeeper.topology.auth.payload";
    public static final String STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME = "storm.zookeeper.topology.auth.scheme";
    public static final String SUPERVISOR_QUEUE_SIZE = "supervisor.queue.size";
    public static final String SUPERVISOR_RESOURCES_MAP = "supervisor.resources.map";
    public static final String SUPERVISOR_RUN_WORKER_AS_USER = "supervisor.run.worker.as.user";
    public static final String SUPERVISOR_THRIFT_CLIENT_USE_TLS = "supervisor.thrift.client.use.tls";
    public static final String SUPERVISOR_THRIFT_MAX_BUFFER_SIZE = "supervisor.thrift.max_buffer_size";
    public static final String SUPERVISOR_THRIFT_PORT = "supervisor.thrift.port";
    public static final String SUPERVISOR_THRIFT_SOCKET_TIMEOUT_MS = "supervisor.thrift.socket.timeout.ms";
    public static final String SUPERVISOR_THRIFT_THREADS = "supervisor.thrift.threads";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_AUTH_REQUIRED =
            "supervisor.thrift.tls.client.auth.required";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_CERT_PATH = "supervisor.thrift.tls.client.cert.path";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_KEYSTORE_PASSWORD =
            "supervisor.thrift.tls.client.keystore.password";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_KEYSTORE_PATH =
            "supervisor.thrift.tls.client.keystore.path";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_KEY_PATH = "supervisor.thrift.tls.client.key.path";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_TRUSTSTORE_PASSWORD =
            "supervisor.thrift.tls.client.truststore.password";
    public static final String SUPERVISOR_THRIFT_TLS_CLIENT_TRUSTSTORE_PATH =
            "supervisor.thrift.tls.client.truststore.path";
    public static final String SUPERVISOR_THRIFT_TLS_SERVER_KEYSTORE_PASSWORD =
            "supervisor.thrift.tls.server.keystore.password";
    public static final String SUPERVISOR_THRIFT_TLS_SERVER_KEYSTORE_PATH =
            "supervisor.thrift.tls.server.keystore.path";
    public static final String SUPERVISOR_THRIFT_TLS_SERVER_TRUSTSTORE_PASSWORD =
            "supervisor.thrift.tls.server.truststore.password";
    public static final String SUPERVISOR_THRIFT_TLS_SERVER_TRUSTSTORE_PATH =
            "supervisor.thrift.tls.server.truststore.path";
    public static final String SUPERVISOR_THRIFT_TRANSPORT_PLUGIN = "supervisor.thrift.transport";
    public static final String SUPERVISOR_WORKER_DEFAULT_VERSION = "supervisor.worker.default.version";
    public static final String SUPERVISOR_WORKER_HEARTBEATS_MAX_TIMEOUT_SECS =
            "supervisor.worker.heartbeats.max.timeout.secs";
    public static final String SUPERVISOR_WORKER_LAUNCHER = "supervisor.worker.launcher";
    public static final String SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS = "supervisor.worker.shutdown.sleep.secs";
    public static final String SUPERVISOR_WORKER_TIMEOUT_SECS = "supervisor.worker.timeout.secs";
    public static final String SUPERVISOR_WORKER_VERSION_CLASSPATH_MAP = "supervisor.worker.version.classpath.map";
    public static final String SUPERVISOR_WORKER_VERSION_LOGWRITER_MAP = "supervisor.worker.version.logwriter.map";
    public static final String SUPERVISOR_WORKER_VERSION_MAIN_MAP = "supervisor.worker.version.main.map";
    public static final String TASK_CREDENTIALS_POLL_SECS = "task.credentials.poll.secs";
    public static final String TASK_HEARTBEAT_FREQUENCY_SECS = "task.heartbeat.frequency.secs";
    public static final String TASK_REFRESH_POLL_SECS = "task.refresh.poll.secs";
    public static final String TOPOLOGY_ACKER_CPU_PCORE_PERCENT = "topology.acker.cpu.pcore.percent";
    public static final String TOPOLOGY_ACKER_RESOURCES_OFFHEAP_MEMORY_MB =
            "topology.acker.resources.offheap.memory.mb";
    public static final String TOPOLOGY_ACKER_RESOURCES_ONHEAP_MEMORY_MB = "topology.acker.resources.onheap.memory.mb";
    public static final String TOPOLOGY_AUTO_CREDENTIALS = "topology.auto-credentials";
    public static final String TOPOLOGY_BACKPRESSURE_CHECK_MILLIS = "topology.backpressure.check.millis";
    public static final String TOPOLOGY_BACKPRESSURE_ENABLE = "topology.backpressure.enable";
    public static final String TOPOLOGY_BACKPRESSURE_WAIT_PARK_MICROSEC = "topology.backpressure.wait.park.microsec";
    public static final String TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL1_COUNT =
            "topology.backpressure.wait.progressive.level1.count";
    public static final String TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT =
            "topology.backpressure.wait.progressive.level2.count";
    public static final String TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS =
            "topology.backpressure.wait.progressive.level3.sleep.millis";
    public static final String TOPOLOGY_BACKPRESSURE_WAIT_STRATEGY = "topology.backpressure.wait.strategy";
    public static final String TOPOLOGY_BATCH_FLUSH_INTERVAL_MILLIS = "topology.batch.flush.interval.millis";
    public static final String TOPOLOGY_BLOBSTORE_MAP = "topology.blobstore.map";
    public static final String TOPOLOGY_BOLTS_LATE_TUPLE_STREAM = "topology.bolts.late.tuple.stream";
    public static final String TOPOLOGY_BOLTS_MESSAGE_ID_FIELD_NAME = "topology.bolts.message.id.field.name";
    public static final String TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT = "topology.bolts.window.sliding.interval.count";
    public static final String TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS =
            "topology.bolts.window.sliding.interval.duration.ms";
    public static final String TOPOLOGY_BOLTS_TUPLE_TIMESTAMP_MAX_LAG_MS = "topology.bolts.tuple.timestamp.max.lag.ms";
    public static final String TOPOLOGY_BOLTS_WATERMARK_EVENT_INTERVAL_MS =
            "topology.bolts.watermark.event.interval.ms";
    public static final String TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT = "topology.bolts.window.length.count";
    public static final String TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS = "topology.bolts.window.length.duration.ms";
    public static final String TOPOLOGY_BOLT_WAIT_PARK_MICROSEC = "topology.bolt.wait.park.microsec";
    public static final String TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL1_COUNT =
            "topology.bolt.wait.progressive.level1.count";
    public static final String TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT =
            "topology.bolt.wait.progressive.level2.count";
    public static final String TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS =
            "topology.bolt.wait.progressive.level3.sleep.millis";
    public static final String TOPOLOGY_BOLT_WAIT_STRATEGY = "topology.bolt.wait.strategy";
    public static final String TOPOLOGY_BUILTIN_METRICS_BUCKET_SIZE_SECS = "topology.builtin.metrics.bucket.size.secs";
    public static final String TOPOLOGY_CLASSPATH_BEGINNING = "topology.classpath.beginning";
    public static final String TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT = "topology.component.cpu.pcore.percent";
    public static final String TOPOLOGY_COMPONENT_RESOURCES_MAP = "topology.component.resources.map";
    public static final String TOPOLOGY_COMPONENT_RESOURCES_OFFHEAP_MEMORY_MB =
            "topology.component.resources.offheap.memory.mb";
    public static final String TOPOLOGY_ENABLE_SEND_ICONNECTION_METRICS = "topology.enable.send.iconnection.metrics";
    public static final String TOPOLOGY_ENABLE_V2_METRICS_TICK = "topology.enable.v2.metrics.tick";
    public static final String TOPOLOGY_EVENTLOGGER_EXECUTORS = "topology.eventlogger.executors";
    public static final String TOPOLOGY_EVENT_LOGGER_REGISTER = "topology.event.logger.register";
    public static final String TOPOLOGY_EXECUTOR_OVERFLOW_LIMIT = "topology.executor.overflow.limit";
    public static final String TOPOLOGY_GROUPS = "topology.groups";
    public static final String TOPOLOGY_ISOLATED_MACHINES = "topology.isolate.machines";
    public static final String TOPOLOGY_LOCALITYAWARE_HIGHER_BOUND = "topology.localityaware.higher.bound";
    public static final String TOPOLOGY_LOCALITYAWARE_LOWER_BOUND = "topology.localityaware.lower.bound";
    public static final String TOPOLOGY_LOGGING_CONFIG_FILE = "topology.logging.config";
    public static final String TOPOLOGY_LOGGING_SENSITIVITY = "topology.logging.sensitivity";
    public static final String TOPOLOGY_MAX_REPLICATION_WAIT_TIME_SEC = "topology.max.replication.wait.time.sec";
    public static final String TOPOLOGY_METRICS_CONSUMER_CPU_PCORE_PERCENT =
            "topology.metrics.consumer.cpu.pcore.percent";
    public static final String TOPOLOGY_METRICS_CONSUMER_REGISTER = "topology.metrics.consumer.register";
    public static final String TOPOLOGY_METRICS_CONSUMER_RESOURCES_OFFHEAP_MEMORY_MB =
            "topology.metrics.consumer.resources.offheap.memory.mb";
    public static final String TOPOLOGY_METRICS_CONSUMER_RESOURCES_ONHEAP_MEMORY_MB =
            "topology.metrics.consumer.resources.onheap.memory.mb";
    public static final String TOPOLOGY_METRICS_REPORTERS = "topology.metrics.reporters";
    public static final String TOPOLOGY_MIN_REPLICATION_COUNT = "topology.min.replication.count";
    public static final String TOPOLOGY_MULTILANG_LOG_HANDLER = "topology.multilang.log.handler";
    public static final String TOPOLOGY_MULTILANG_SERIALIZER = "topology.multilang.serializer";
    public static final String TOPOLOGY_PRIORITY = "topology.priority";
    public static final String TOPOLOGY_PRODUCER_BATCH_SIZE = "topology.producer.batch.size";
    public static final String TOPOLOGY_RAS_ACKER_EXECUTORS_PER_WORKER = "topology.ras.acker.executors.per.worker";
    public static final String TOPOLOGY_RAS_CONSTRAINTS = "topology.ras.constraints";
    public static final String TOPOLOGY_RAS_CONSTRAINT_MAX_STATE_SEARCH = "topology.ras.constraint.max.state.search";
    public static final String TOPOLOGY_RAS_CONSTRAINT_MAX_TIME_SECS = "topology.ras.constraint.max.time.secs";
    public static final String TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER = "topology.ras.one.component.per.worker";
    public static final String TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER = "topology.ras.one.executor.per.worker";
    public static final String TOPOLOGY_RAS_ORDER_EXECUTORS_BY_PROXIMITY_NEEDS =
            "topology.ras.order.executors.by.proximity.needs";
    public static final String TOPOLOGY_READONLY_GROUPS = "topology.readonly.groups";
    public static final String TOPOLOGY_READONLY_USERS = "topology.readonly.users";
    public static final String TOPOLOGY_SCHEDULER_FAVORED_NODES = "topology.scheduler.favored.nodes";
    public static final String TOPOLOGY_SCHEDULER_STRATEGY = "topology.scheduler.strategy";
    public static final String TOPOLOGY_SCHEDULER_UNFAVORED_NODES = "topology.scheduler.unfavored.nodes";
    public static final String TOPOLOGY_SERIALIZED_MESSAGE_SIZE_METRICS = "topology.serialized.message.size.metrics";
    public static final String TOPOLOGY_SHELLBOLT_MAX_PENDING = "topology.shellbolt.max.pending";
    public static final String TOPOLOGY_SLEEP_SPOUT_WAIT_STRATEGY_TIME_MS =
            "topology.sleep.spout.wait.strategy.time.ms";
    public static final String TOPOLOGY_SPOUT_RECVQ_SKIPS = "topology.spout.recvq.skips";
    public static final String TOPOLOGY_SPREAD_COMPONENTS = "topology.spread.components";
    public static final String TOPOLOGY_STATE_CHECKPOINT_INTERVAL = "topology.state.checkpoint.interval.ms";
    public static final String TOPOLOGY_STATE_KRYO_REGISTER = "topology.state.kryo.register";
    public static final String TOPOLOGY_STATE_PROVIDER = "topology.state.provider";
    public static final String TOPOLOGY_STATE_PROVIDER_CONFIG = "topology.state.provider.config";
    public static final String TOPOLOGY_STATE_SYNCHRONIZATION_TIMEOUT_SECS =
            "topology.state.synchronization.timeout.secs";
    public static final String TOPOLOGY_STATS_SAMPLE_RATE = "topology.stats.sample.rate";
    public static final String TOPOLOGY_SUBMITTER_PRINCIPAL = "topology.submitter.principal";
    public static final String TOPOLOGY_SUBPROCESS_TIMEOUT_SECS = "topology.subprocess.timeout.secs";
    public static final String TOPOLOGY_TRANSACTIONAL_ID = "topology.transactional.id";
    public static final String TOPOLOGY_TRANSFER_BATCH_SIZE = "topology.transfer.batch.size";
    public static final String TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS =
            "topology.trident.batch.emit.interval.millis";
    public static final String TOPOLOGY_TRIDENT_WINDOWING_INMEMORY_CACHE_LIMIT =
            "topology.trident.windowing.cache.tuple.limit";
    public static final String TOPOLOGY_TUPLE_SERIALIZER = "topology.tuple.serializer";
    public static final String TOPOLOGY_USERS = "topology.users";
    public static final String TOPOLOGY_V2_METRICS_TICK_INTERVAL_SECONDS = "topology.v2.metrics.tick.interval.seconds";
    public static final String TOPOLOGY_VERSION = "topology.version";
    public static final String TOPOLOGY_WORKER_LOGWRITER_CHILDOPTS = "topology.worker.logwriter.childopts";
    public static final String TOPOLOGY_WORKER_METRICS = "topology.worker.metrics";
    public static final String TOPOLOGY_WORKER_NIMBUS_THRIFT_CLIENT_USE_TLS =
            "topology.worker.nimbus.thrift.client.use.tls";
    public static final String TOPOLOGY_WORKER_TIMEOUT_SECS = "topology.worker.timeout.secs";
    public static final String TRANSACTIONAL_ZOOKEEPER_PORT = "transactional.zookeeper.port";
    public static final String TRANSACTIONAL_ZOOKEEPER_ROOT = "transactional.zookeeper.root";
    public static final String TRANSACTIONAL_ZOOKEEPER_SERVERS = "transactional.zookeeper.servers";
    public static final String WORKER_BLOB_UPDATE_POLL_INTERVAL_SECS = "worker.blob.update.poll.interval.secs";
    public static final String WORKER_HEARTBEAT_FREQUENCY_SECS = "worker.heartbeat.frequency.secs";
    public static final String WORKER_LOG_LEVEL_RESET_POLL_SECS = "worker.log.level.reset.poll.secs";
    public static final String WORKER_MAX_TIMEOUT_SECS = "worker.max.timeout.secs";
    public static final String WORKER_METRICS = "worker.metrics";
    public static final String ZK_SSL_ENABLE = "storm.zookeeper.ssl.enable";

    // Not constants in Storm, so compiled code reads these two from the class.
    public static String STORM_OCI_CGROUP_ROOT = "storm.oci.cgroup.root";
    public static String TOPOLOGY_OCI_IMAGE = "topology.oci.image";

    /** Sets {@link #TOPOLOGY_WORKERS}. */
    public void setNumWorkers(int workers) {
        setNumWorkers(this, workers);
    }

    /** Sets {@link #TOPOLOGY_WORKERS}. */
    public static void setNumWorkers(Map<String, Object> conf, int workers) {
        conf.put(TOPOLOGY_WORKERS, workers);
    }

    /** Sets {@link #TOPOLOGY_ACKER_EXECUTORS}. */
    public void setNumAckers(int ackers) {
        setNumAckers(this, ackers);
    }

    /** Sets {@link #TOPOLOGY_ACKER_EXECUTORS}. */
    public static void setNumAckers(Map<String, Object> conf, int ackers) {
        conf.put(TOPOLOGY_ACKER_EXECUTORS, ackers);
    }

    /** Sets {@link #TOPOLOGY_MESSAGE_TIMEOUT_SECS}. */
    public void setMessageTimeoutSecs(int secs) {
        setMessageTimeoutSecs(this, secs);
    }

    /** Sets {@link #TOPOLOGY_MESSAGE_TIMEOUT_SECS}. */
    public static void setMessageTimeoutSecs(Map<String, Object> conf, int secs) {
        conf.put(TOPOLOGY_MESSAGE_TIMEOUT_SECS, secs);
    }

    /** Sets {@link #TOPOLOGY_MAX_SPOUT_PENDING}. */
    public void setMaxSpoutPending(int max) {
        setMaxSpoutPending(this, max);
    }

    /** Sets {@link #TOPOLOGY_MAX_SPOUT_PENDING}. */
    public static void setMaxSpoutPending(Map<String, Object> conf, int max) {
        conf.put(TOPOLOGY_MAX_SPOUT_PENDING, max);
    }

    /** Sets {@link #TOPOLOGY_MAX_TASK_PARALLELISM}. */
    public void setMaxTaskParallelism(int max) {
        setMaxTaskParallelism(this, max);
    }

    /** Sets {@link #TOPOLOGY_MAX_TASK_PARALLELISM}. */
    public static void setMaxTaskParallelism(Map<String, Object> conf, int max) {
        conf.put(TOPOLOGY_MAX_TASK_PARALLELISM, max);
    }

    /** Sets {@link #TOPOLOGY_DEBUG}. */
    public void setDebug(boolean isOn) {
        setDebug(this, isOn);
    }

    /** Sets {@link #TOPOLOGY_DEBUG}. */
    public static void setDebug(Map<String, Object> conf, boolean isOn) {
        conf.put(TOPOLOGY_DEBUG, isOn);
    }

    /** Sets {@link #TOPOLOGY_CLASSPATH}. */
    public void setClasspath(String classpath) {
        setClasspath(this, classpath);
    }

    /** Sets {@link #TOPOLOGY_CLASSPATH}. */
    public static void setClasspath(Map<String, Object> conf, String classpath) {
        conf.put(TOPOLOGY_CLASSPATH, classpath);
    }

    /** Sets {@link #TOPOLOGY_ENVIRONMENT}. */
    public void setEnvironment(Map<String, Object> environment) {
        setEnvironment(this, environment);
    }

    /** Sets {@link #TOPOLOGY_ENVIRONMENT}. */
    public static void setEnvironment(Map<String, Object> conf, Map<String, Object> environment) {
        conf.put(TOPOLOGY_ENVIRONMENT, environment);
    }

    /** Sets {@link #TOPOLOGY_VERSION}. */
    public void setTopologyVersion(String version) {
        setTopologyVersion(this, version);
    }

    /** Sets {@link #TOPOLOGY_VERSION}. */
    public static void setTopologyVersion(Map<String, Object> conf, String version) {
        conf.put(TOPOLOGY_VERSION, version);
    }

    /** Sets {@link #TOPOLOGY_EVENTLOGGER_EXECUTORS}. */
    public void setNumEventLoggers(int loggers) {
        setNumEventLoggers(this, loggers);
    }

    /** Sets {@link #TOPOLOGY_EVENTLOGGER_EXECUTORS}. */
    public static void setNumEventLoggers(Map<String, Object> conf, int loggers) {
        conf.put(TOPOLOGY_EVENTLOGGER_EXECUTORS, loggers);
    }

    /** Sets {@link #TOPOLOGY_STATS_SAMPLE_RATE}. */
    public void setStatsSampleRate(double rate) {
        setStatsSampleRate(this, rate);
    }

    /** Sets {@link #TOPOLOGY_STATS_SAMPLE_RATE}. */
    public static void setStatsSampleRate(Map<String, Object> conf, double rate) {
        conf.put(TOPOLOGY_STATS_SAMPLE_RATE, rate);
    }

    /** Sets {@link #TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS}. */
    public void setSkipMissingKryoRegistrations(boolean skip) {
        setSkipMissingKryoRegistrations(this, skip);
    }

    /** Sets {@link #TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS}. */
    public static void setSkipMissingKryoRegistrations(Map<String, Object> conf, boolean skip) {
        conf.put(TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS, skip);
    }

    /** Sets {@link #TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION}. */
    public void setFallBackOnJavaSerialization(boolean fallBack) {
        setFallBackOnJavaSerialization(this, fallBack);
    }

    /** Sets {@link #TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION}. */
    public static void setFallBackOnJavaSerialization(Map<String, Object> conf, boolean fallBack) {
        conf.put(TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, fallBack);
    }

    /** Sets {@link #TOPOLOGY_KRYO_FACTORY}. */
    public void setKryoFactory(Class<? extends IKryoFactory> factory) {
        setKryoFactory(this, factory);
    }

    /** Sets {@link #TOPOLOGY_KRYO_FACTORY}. */
    public static void setKryoFactory(Map<String, Object> conf, Class<? extends IKryoFactory> factory) {
        conf.put(TOPOLOGY_KRYO_FACTORY, factory.getName());
    }

    /** Registers a class with Kryo. */
    public void registerSerialization(Class<?> type) {
        registerSerialization(this, type);
    }

    /** Registers a class with Kryo. */
    public static void registerSerialization(Map<String, Object> conf, Class<?> type) {
        append(conf, TOPOLOGY_KRYO_REGISTER, type.getName());
    }

    /** Registers a class with Kryo, with its serializer. */
    @SuppressWarnings("rawtypes") // as in Storm's signature
    public void registerSerialization(Class<?> type, Class<? extends Serializer> serializer) {
        registerSerialization(this, type, serializer);
    }

    /** Registers a class with Kryo, with its serializer. */
    @SuppressWarnings("rawtypes") // as in Storm's signature
    public static void registerSerialization(
            Map<String, Object> conf, Class<?> type, Class<? extends Serializer> serializer) {
        append(conf, TOPOLOGY_KRYO_REGISTER, new HashMap<>(Map.of(type.getName(), serializer.getName())));
    }

    /** Adds to {@link #TOPOLOGY_KRYO_DECORATORS}. */
    public void registerDecorator(Class<? extends IKryoDecorator> decorator) {
        registerDecorator(this, decorator);
    }

    /** Adds to {@link #TOPOLOGY_KRYO_DECORATORS}. */
    public static void registerDecorator(Map<String, Object> conf, Class<? extends IKryoDecorator> decorator) {
        append(conf, TOPOLOGY_KRYO_DECORATORS, decorator.getName());
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public void registerMetricsConsumer(Class<?> consumer) {
        registerMetricsConsumer(this, consumer);
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public static void registerMetricsConsumer(Map<String, Object> conf, Class<?> consumer) {
        registerMetricsConsumer(conf, consumer, null, 1);
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public void registerMetricsConsumer(Class<?> consumer, long parallelismHint) {
        registerMetricsConsumer(this, consumer, parallelismHint);
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public static void registerMetricsConsumer(Map<String, Object> conf, Class<?> consumer, long parallelismHint) {
        registerMetricsConsumer(conf, consumer, null, parallelismHint);
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public void registerMetricsConsumer(Class<?> consumer, @Nullable Object argument, long parallelismHint) {
        registerMetricsConsumer(this, consumer, argument, parallelismHint);
    }

    /** Adds to {@link #TOPOLOGY_METRICS_CONSUMER_REGISTER}. */
    public static void registerMetricsConsumer(
            Map<String, Object> conf, Class<?> consumer, @Nullable Object argument, long parallelismHint) {
        Map<String, @Nullable Object> entry = new HashMap<>();
        entry.put("class", consumer.getName());
        entry.put("argument", argument);
        entry.put("parallelism.hint", parallelismHint);
        append(conf, TOPOLOGY_METRICS_CONSUMER_REGISTER, entry);
    }

    /** Adds to {@link #TOPOLOGY_EVENT_LOGGER_REGISTER}. */
    public void registerEventLogger(Class<?> logger) {
        registerEventLogger(this, logger);
    }

    /** Adds to {@link #TOPOLOGY_EVENT_LOGGER_REGISTER}. */
    public static void registerEventLogger(Map<String, Object> conf, Class<?> logger) {
        registerEventLogger(conf, logger, null);
    }

    /** Adds to {@link #TOPOLOGY_EVENT_LOGGER_REGISTER}. */
    public void registerEventLogger(Class<?> logger, @Nullable Map<String, Object> arguments) {
        registerEventLogger(this, logger, arguments);
    }

    /** Adds to {@link #TOPOLOGY_EVENT_LOGGER_REGISTER}. */
    public static void registerEventLogger(
            Map<String, Object> conf, Class<?> logger, @Nullable Map<String, Object> arguments) {
        Map<String, @Nullable Object> entry = new HashMap<>();
        entry.put("class", logger.getName());
        entry.put("arguments", arguments);
        append(conf, TOPOLOGY_EVENT_LOGGER_REGISTER, entry);
    }

    /** Sets {@link #TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB}, unless the size is null. */
    public void setTopologyWorkerMaxHeapSize(@Nullable Number megabytes) {
        if (megabytes != null) {
            put(TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, megabytes);
        }
    }

    /** Adds a pair of components to {@link #TOPOLOGY_RAS_CONSTRAINTS}, unless one is null. */
    public void setTopologyComponentWorkerConstraints(@Nullable String first, @Nullable String second) {
        if (first != null && second != null) {
            append(this, TOPOLOGY_RAS_CONSTRAINTS, Arrays.asList(first, second));
        }
    }

    /** Sets {@link #TOPOLOGY_RAS_CONSTRAINT_MAX_STATE_SEARCH}. */
    public void setTopologyConstraintsMaxStateSearch(int states) {
        put(TOPOLOGY_RAS_CONSTRAINT_MAX_STATE_SEARCH, states);
    }

    /** Sets {@link #TOPOLOGY_PRIORITY}. */
    public void setTopologyPriority(int priority) {
        put(TOPOLOGY_PRIORITY, priority);
    }

    /** Sets {@link #TOPOLOGY_SCHEDULER_STRATEGY}. */
    public void setTopologyStrategy(String strategy) {
        put(TOPOLOGY_SCHEDULER_STRATEGY, strategy);
    }

    /** The principal for HDFS, with this machine's name in place of {@code _HOST}; or null. */
    public static @Nullable String getHdfsPrincipal(Map<String, Object> conf) throws UnknownHostException {
        String principal = firstSet(conf, STORM_HDFS_LOGIN_PRINCIPAL, BLOBSTORE_HDFS_PRINCIPAL);
        return principal != null && principal.contains("_HOST")
                ? principal.replace("_HOST", Utils.localHostname())
                : principal;
    }

    /** The older name of {@link #getHdfsPrincipal}. */
    public static @Nullable String getBlobstoreHDFSPrincipal(Map<String, Object> conf) throws UnknownHostException {
        return getHdfsPrincipal(conf);
    }

    /** The keytab for HDFS, or null. */
    public static @Nullable String getHdfsKeytab(Map<String, Object> conf) {
        return firstSet(conf, STORM_HDFS_LOGIN_KEYTAB, BLOBSTORE_HDFS_KEYTAB);
    }

    private static @Nullable String firstSet(Map<String, Object> conf, String key, String olderKey) {
        Settings settings = new Settings(conf);
        return settings.optionalText(key)
                .or(() -> settings.optionalText(olderKey))
                .orElse(null);
    }

    /** Makes a new list, since the one that is there may be immutable or shared with other settings. */
    private static void append(Map<String, Object> conf, String key, Object item) {
        List<Object> items = new ArrayList<>();
        Object present = conf.get(key);
        if (present instanceof Collection<?> earlier) {
            items.addAll(earlier);
        } else if (present != null) {
            items.add(present);
        }
        items.add(item);
        conf.put(key, items);
    }
}
