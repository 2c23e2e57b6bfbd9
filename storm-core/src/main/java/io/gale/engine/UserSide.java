package io.gale.engine;

import com.esotericsoftware.kryo.Kryo;
import io.gale.config.Settings;
import io.gale.serialization.Kryos;
import io.gale.task.WorkerScope;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.storm.Config;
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

    UserSide(WorkerSpec spec, Supplier<List<Integer>> workerTasks) {
        this.spec = spec;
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
                workerTasks,
                sharedExecutor);
    }

    WorkerScope scope() {
        return scope;
    }

    /** A thread that may load the topology's classes. */
    Thread newThread(String name, Runnable job) {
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

    /** On a thread from {@link #newThread}. */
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
