package io.gale.cli.daemon;

import io.gale.boot.Installation;
import io.gale.cli.base.ConfiguredCommand;
import io.gale.config.ConfigRules;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.logging.Logging;
import io.gale.security.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/** Starts servers, says that they are ready, and stays in the foreground until a signal ends the process. */
abstract class DaemonCommand extends ConfiguredCommand {
    private final String logName;

    DaemonCommand(String logName) {
        this.logName = logName;
    }

    /** Starts what the command runs, and returns the sentence that says that it is ready. */
    abstract String start(Map<String, Object> conf, Servers servers) throws IOException;

    @Override
    protected final void run() throws IOException, InterruptedException {
        Map<String, Object> conf = clusterConf();
        KeyLocation.settle(new Settings(conf));
        Path log = openLog(new Settings(conf));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) ->
                LoggerFactory.getLogger(getClass()).error("The thread {} has died", thread.getName(), error));
        String ready = start(conf, Servers.closedAtExit());
        List<String> ignored = ConfigRules.withoutEffect(conf);
        if (!ignored.isEmpty()) {
            LoggerFactory.getLogger(getClass())
                    .warn("These settings have no effect in Gale: {}", String.join(", ", ignored));
        }
        output().line(ready + "\nThe log is " + log);
        new CountDownLatch(1).await();
    }

    private Path openLog(Settings settings) throws IOException {
        Path folder = LogFolder.within(
                Installation.current().logDir(settings.optionalText("storm.log.dir")),
                settings.text("storm.workers.artifacts.dir"));
        // Settled now, for this process and its workers.
        System.setProperty("storm.log.dir", folder.toString());
        Path log = folder.resolve(logName);
        try {
            PrivateFiles.createFolder(folder);
            // Logback would keep quiet about a file that it cannot write.
            PrivateFiles.touch(log);
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write to " + log + ". Set storm.log.dir, or STORM_LOG_DIR, to a folder that you own.", e);
        }
        Logging.logTo(log);
        return log;
    }
}
