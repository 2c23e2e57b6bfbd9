package io.gale.engine;

import com.esotericsoftware.kryo.Kryo;
import io.gale.config.Settings;
import io.gale.serialization.Kryos;
import io.gale.task.WorkerScope;
import io.gale.topology.TaskRange;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.hooks.IWorkerHook;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a worker holds for user code as a whole: its class loader, its shared threads and its worker hooks. */
final class UserSide {
    private static final Logger LOG = LoggerFactory.getLogger(UserSide.class);
    private static final long HOOKS_SHUTDOWN_MILLIS = 500;

    private final WorkerSpec spec;
    private final ExecutorService sharedExecutor;
    private final WorkerScope scope;
    private final List<IWorkerHook> hooks = new CopyOnWriteArrayList<>();
    private final Consumer<Throwable> onFailure;
    private volatile List<Integer> workerTasks = List.of();

    UserSide(WorkerSpec spec, Consumer<Throwable> onFailure) {
        this.spec = spec;
        this.onFailure = onFailure;
        AtomicInteger threads = new AtomicInteger();
        sharedExecutor = Executors.newFixedThreadPool(
                new Settings(spec.conf()).integer(Config.TOPOLOGY_WORKER_SHARED_THREAD_POOL_SIZE, 4),
                job -> newThread("gale-shared-" + threads.incrementAndGet(), job));
        scope = new WorkerScope(
                spec.topologyId(),
                spec.topology(),
                spec.conf(),
                spec.layout(),
                spec.address().port(),
                spec.codeDir(),
                spec.pidDir(),
                () -> workerTasks,
                sharedExecutor);
    }

    WorkerScope scope() {
        return scope;
    }

    /** Shows user code where the tasks now run. */
    void follow(Placement placement) {
        Map<Integer, NodeInfo> places = new HashMap<>();
        placement.executors().forEach((tasks, worker) -> {
            NodeInfo place = new NodeInfo(worker.host(), Set.of((long) worker.port()));
            tasks.tasks().forEach(task -> places.put(task, place));
        });
        scope.locate(spec.address().host(), places);
        workerTasks = placement.executorsOf(spec.address()).stream()
                .flatMap(tasks -> tasks.tasks().stream())
                .toList();
    }

    /** Drops the metrics of a retired executor's tasks, unless they are already those of their successors here. */
    void forget(TaskRange retired) {
        retired.tasks().stream().filter(task -> !workerTasks.contains(task)).forEach(scope.metrics()::removeTask);
    }

    /** Runs a job that may load the topology's classes. If it throws, the worker has failed. */
    void inBackground(String name, Runnable job) {
        Thread thread = newThread(name, job);
        thread.setUncaughtExceptionHandler((unused, error) -> onFailure.accept(error));
        thread.start();
    }

    private Thread newThread(String name, Runnable job) {
        Thread thread = new Thread(job, name);
        thread.setContextClassLoader(spec.userClasses());
        thread.setDaemon(true);
        return thread;
    }

    /** Any thread may ask, whatever its own class loader. */
    Kryo newKryo() {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(spec.userClasses());
        try {
            return Kryos.create(spec.conf());
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    /** To be run {@link #inBackground}. */
    void startHooks() {
        if (!spec.topology().is_set_worker_hooks()) {
            return;
        }
        for (ByteBuffer serialized : spec.topology().get_worker_hooks()) {
            byte[] bytes = new byte[serialized.remaining()];
            serialized.duplicate().get(bytes);
            IWorkerHook hook = Utils.javaDeserialize(bytes, IWorkerHook.class);
            hook.start(spec.conf(), scope.workerContext());
            hooks.add(hook);
        }
    }

    /** Stops the shared threads, then the hooks, which are not waited for beyond a moment. */
    void close() {
        sharedExecutor.shutdownNow();
        if (hooks.isEmpty()) {
            return;
        }
        Thread closer = newThread("gale-hooks", () -> hooks.forEach(UserSide::shutDown));
        closer.start();
        try {
            closer.join(HOOKS_SHUTDOWN_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void shutDown(IWorkerHook hook) {
        try {
            hook.shutdown();
        } catch (RuntimeException e) {
            LOG.error("Worker hook {} failed to shut down", hook.getClass().getName(), e);
        }
    }
}
