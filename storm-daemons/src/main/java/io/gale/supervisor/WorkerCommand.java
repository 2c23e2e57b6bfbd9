package io.gale.supervisor;

import io.gale.boot.Installation;
import io.gale.boot.Launcher;
import io.gale.cluster.JvmFlag;
import io.gale.config.JvmOptions;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.text.Json;
import io.gale.worker.WorkerLaunch;
import io.gale.worker.WorkerMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line and environment of a worker's JVM. No shell starts it. */
final class WorkerCommand {
    private static final String KEY_FLAG = "-D" + KeyLocation.SETTING + "=";
    /** The JVM gives the value of these to a shell. */
    private static final Pattern RUNS_A_SHELL = Pattern.compile("-XX:On(OutOfMemory)?Error=");

    private final WorkerLauncher.Request request;
    private final Settings supervisor;
    private final Settings topology;
    private final String workerId = UUID.randomUUID().toString();
    private final int heapMb;
    private final Map<String, String> usersVariables = new HashMap<>(System.getenv());

    WorkerCommand(WorkerLauncher.Request request, Settings supervisor) {
        this.request = request;
        this.supervisor = supervisor;
        topology = new Settings(request.conf());
        heapMb = request.heapMb() > 0 ? request.heapMb() : topology.integer("worker.heap.memory.mb");
        topology.map("topology.environment").forEach((name, value) -> usersVariables.put(name, String.valueOf(value)));
    }

    /** Returns the variables in which the worker's environment differs from the supervisor's. */
    Map<String, String> environment(Path workerFolder) throws IOException {
        Map<String, String> variables = new HashMap<>(usersVariables);
        variables.put(NativeLibraries.VARIABLE, nativeLibraries().forLinker());
        OptionVariables.hideSecrets(variables, workerFolder.resolve("tmp"));
        // What is inherited keeps its bytes, whatever the locale.
        variables.entrySet().removeAll(System.getenv().entrySet());
        return variables;
    }

    /** The mark comes first, since the system shows only the start of a long command line. */
    List<String> words(String mark, Path workerFolder, Path logFolder, Path launchFile) throws IOException {
        Installation installation = Installation.current();
        WorkerLaunch launch = request.launch();
        List<String> usersFlags = usersFlags();
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add(mark);
        String setByUser = usersFlags + " " + OptionVariables.textOf(usersVariables);
        words.addAll(WorkerFlags.defaults(heapMb, setByUser));
        // The command line would override one in the environment.
        if (!setByUser.contains("-D" + NativeLibraries.PROPERTY + "=")) {
            words.add(nativeLibraries().flag());
        }
        words.addAll(installation.engineJvmOptions());
        words.add("-Dgale.log.file=" + logFolder.resolve(WorkerLogs.LOG_FILE));
        words.add("-Djava.io.tmpdir=" + workerFolder.resolve("tmp"));
        words.add("-Dstorm.id=" + launch.topologyId());
        words.add("-Dstorm.local.dir=" + installation.localDir(supervisor.text("storm.local.dir")));
        words.add("-Dworker.id=" + workerId);
        words.add("-Dworker.port=" + launch.port());
        words.add("-Dworkers.artifacts=" + logFolder.resolve("../..").normalize());
        words.add("-Dlogfile.name=" + WorkerLogs.LOG_FILE);
        words.addAll(withSecretsInFiles(usersFlags, workerFolder.resolve("tmp")));
        // Last, so that no flag of the user's can change it.
        words.add(supervisor
                .optionalText(KeyLocation.SETTING)
                .map(file -> KEY_FLAG + file)
                .orElse("-D" + KeyLocation.KEYLESS + "=true"));
        words.addAll(List.of("-cp", classPath(installation), Launcher.class.getName(), WorkerMain.class.getName()));
        words.add(launchFile.toString());
        return words;
    }

    /** Each has a file of its own, and so keeps its place among the flags that it may override. */
    private static List<String> withSecretsInFiles(List<String> flags, Path privateFolder) throws IOException {
        List<String> words = new ArrayList<>();
        for (JvmFlag flag : JvmFlag.allOf(flags)) {
            words.add(flag.word(privateFolder.resolve("jvm-flag-" + words.size())));
        }
        return words;
    }

    private List<String> usersFlags() {
        List<String> collector = JvmOptions.of(request.conf().get("topology.worker.gc.childopts"));
        Map<String, Object> own = Json.parseObject(request.launch().supervisorConf());
        return Stream.of(
                        JvmOptions.of(own.get("worker.childopts")),
                        JvmOptions.of(request.conf().get("topology.worker.childopts")),
                        collector.isEmpty() ? JvmOptions.of(own.get("worker.gc.childopts")) : collector)
                .flatMap(List::stream)
                .filter(flag -> !flag.startsWith(KEY_FLAG))
                .map(this::substitute)
                .toList();
    }

    private String substitute(String flag) {
        String port = Integer.toString(request.launch().port());
        String id = request.launch().topologyId();
        return flag.replace("%ID%", port)
                .replace("%WORKER-PORT%", port)
                .replace("%WORKER-ID%", workerId)
                .replace("%HEAP-MEM%", Integer.toString(heapMb))
                .replace(
                        "%TOPOLOGY-ID%",
                        RUNS_A_SHELL.matcher(flag).lookingAt() ? id.replaceAll("[^\\p{L}\\p{N}-]", "_") : id);
    }

    private NativeLibraries nativeLibraries() {
        return new NativeLibraries(
                Path.of(request.launch().codeFolder(), WorkerLaunch.RESOURCES),
                usersVariables.getOrDefault(NativeLibraries.VARIABLE, ""),
                supervisor.text(NativeLibraries.PROPERTY, ""));
    }

    private String classPath(Installation installation) {
        List<String> entries = new ArrayList<>(installation.apiClassPath());
        request.jars().forEach(jar -> entries.add(jar.toString()));
        entries.addAll(topology.texts("topology.classpath"));
        return String.join(File.pathSeparator, entries);
    }
}
