package org.apache.storm.multilang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.gale.multilang.ChildJson;
import io.gale.multilang.MessageReader;
import io.gale.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The default encoding: each message is JSON, followed by a line that holds {@code end}. Whatever else the child prints
 * is logged and skipped.
 */
@SuppressWarnings("NullAway.Init") // initialize comes first
public class JsonSerializer implements ISerializer {
    /** The charset of both streams. */
    public static final String DEFAULT_CHARSET = "UTF-8";

    private static final long serialVersionUID = 2548814660410474022L;
    private static final Logger LOG = LoggerFactory.getLogger(JsonSerializer.class);

    private transient OutputStream toChild;
    private transient MessageReader fromChild;
    private transient String speaker;

    @Override
    public void initialize(OutputStream processIn, InputStream processOut) {
        toChild = processIn;
        speaker = "A child";
        fromChild = new MessageReader(processOut, stray -> LOG.warn("{} printed: {}", speaker, stray));
    }

    @Override
    public Number connect(Map<String, Object> conf, TopologyContext context) throws IOException, NoOutputException {
        speaker = "The child of task " + context.getThisTaskId() + " of '" + context.getThisComponentId() + "'";
        Map<String, @Nullable Object> setup = new LinkedHashMap<>();
        setup.put("pidDir", context.getPIDDir());
        setup.put("conf", conf);
        setup.put("context", Json.parse(context.toJSONString()));
        write(setup);
        Number pid = field(fromChild.next("pid"), "pid", Number.class, "a number");
        if (pid == null) {
            throw new IOException("its pid is null");
        }
        return pid;
    }

    @SuppressWarnings("unchecked") // A list of JSON values is a list of objects.
    @Override
    public ShellMsg readShellMsg() throws IOException, NoOutputException {
        Map<?, ?> json = fromChild.next("command");
        ShellMsg message = new ShellMsg();
        message.setCommand(field(json, "command", String.class, "a string"));
        message.setId(json.get("id"));
        message.setAnchors(anchors(json.get("anchors")));
        message.setStream(requireNonNullElse(field(json, "stream", String.class, "a string"), Utils.DEFAULT_STREAM_ID));
        message.setTask(requireNonNullElse(field(json, "task", Number.class, "a number"), 0)
                .longValue());
        message.setTuple((List<Object>) field(json, "tuple", List.class, "a list"));
        message.setNeedTaskIds(!Objects.equals(json.get("need_task_ids"), false));
        message.setMsg(Objects.toString(json.get("msg"), null));
        message.setMetricName(Objects.toString(json.get("name"), null));
        message.setMetricParams(json.get("params"));
        if (json.get("level") instanceof Number level) {
            message.setLogLevel(level.intValue());
        }
        return message;
    }

    @Override
    public void writeBoltMsg(BoltMsg msg) throws IOException {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("id", msg.getId());
        json.put("comp", msg.getComp());
        json.put("stream", msg.getStream());
        json.put("task", msg.getTask());
        json.put("tuple", msg.getTuple());
        write(json);
    }

    @Override
    public void writeSpoutMsg(SpoutMsg msg) throws IOException {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("command", msg.getCommand());
        json.put("id", msg.getId());
        write(json);
    }

    @Override
    public void writeTaskIds(List<Integer> taskIds) throws IOException {
        write(taskIds);
    }

    private void write(Object message) throws IOException {
        toChild.write((ChildJson.write(message) + "\nend\n").getBytes(UTF_8));
        toChild.flush();
    }

    private static List<String> anchors(@Nullable Object json) {
        List<String> ids = new ArrayList<>();
        if (json instanceof List<?> several) {
            several.forEach(id -> ids.add(String.valueOf(id)));
        } else if (json != null) {
            ids.add(json.toString());
        }
        return ids;
    }

    private static <T> @Nullable T field(Map<?, ?> json, String name, Class<T> type, String kind) throws IOException {
        Object value = json.get(name);
        if (value != null && !type.isInstance(value)) {
            throw new IOException("\"" + name + "\" must be " + kind + ", not " + Json.write(value));
        }
        return type.cast(value);
    }
}
