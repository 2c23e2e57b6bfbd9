package io.gale.engine.executor;

import io.gale.config.Settings;
import io.gale.engine.graph.UserObjects;
import io.gale.task.TaskEnd;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The instances that one executor runs, from their making to their clean-up. */
final class Tasks<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);

    private final Environment environment;
    private final TaskRange range;
    private final String component;
    private final Map<String, Object> conf;
    private final List<Task<T>> all = new ArrayList<>();
    /** Taken from by whichever thread cleans up, so that each task is cleaned up once. */
    private final Queue<Task<T>> opened = new ConcurrentLinkedQueue<>();
    /** Likewise. */
    private final Queue<LastJob> lastJobs = new ConcurrentLinkedQueue<>();

    private record LastJob(int task, Runnable job) {}

    /** The tasks share {@code conf}, and may change it. */
    Tasks(Environment environment, TaskRange range, String component, Map<String, Object> conf) {
        this.environment = environment;
        this.range = range;
        this.component = component;
        this.conf = conf;
    }

    /** Deserializes a copy of the component for each task, and adds the hooks that the settings name. */
    void instantiate(Class<T> type) {
        Map<String, Object> executorData = new HashMap<>();
        for (int id : range.tasks()) {
            T instance = UserObjects.component(environment.wiring().graph().object(component), type);
            TopologyContext context = environment.scope().taskContext(id, executorData);
            TaskEnd end = job -> lastJobs.add(new LastJob(id, job));
            context.setTaskData(TaskEnd.TASK_DATA, end);
            for (String hook : new Settings(conf).texts(Config.TOPOLOGY_AUTO_TASK_HOOKS)) {
                context.addTaskHook(UserObjects.construct(hook, ITaskHook.class));
            }
            all.add(new Task<>(id, instance, context, context.getHooks()));
        }
    }

    /** Opens the tasks in order. */
    void open(BiConsumer<Task<T>, Map<String, Object>> opener) {
        for (Task<T> task : all) {
            if (task.instance() instanceof ICredentialsListener listener) {
                listener.setCredentials(new HashMap<>());
            }
            opener.accept(task, conf);
            environment.scope().markOpened(task.context());
            opened.add(task);
        }
        LOG.info("Started tasks {} of '{}'", range, component);
    }

    Task<T> get(int id) {
        return all.get(id - range.first());
    }

    /** Cleans up those that were opened, and sees to the {@link TaskEnd} of all. No step's failure stops the next. */
    void close(Consumer<T> closer, ComponentFaults faults) {
        for (Task<T> task = opened.poll(); task != null; task = opened.poll()) {
            for (ITaskHook hook : task.hooks()) {
                faults.attempt(task.id(), hook::cleanup);
            }
            T instance = task.instance();
            faults.attempt(task.id(), () -> closer.accept(instance));
        }
        for (LastJob last = lastJobs.poll(); last != null; last = lastJobs.poll()) {
            faults.attempt(last.task(), last.job());
        }
    }
}
