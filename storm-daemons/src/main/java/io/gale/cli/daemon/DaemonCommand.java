package io.gale.cli.daemon;

import io.gale.boot.Installation;
import io.gale.cli.base.ConfiguredCommand;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.logging.Logging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
        output().line(ready + "\nThe log is " + log);
        new CountDownLatch(1).await();
    }

    private Path openLog(Settings settings) throws IOException {
        // STORM_LOG_DIR has set the property already, and comes first.
        if (System.getProperty("storm.log.dir") == null) {
            Path home = Installation.current().home();
            settings.optionalText("storm.log.dir")
                    .ifPresent(dir -> System.setProperty(
                            "storm.log.dir", home.resolve(dir).toString()));
        }
        Path log = Files.createDirectories(Installation.current().logDir()).resolve(logName);
        // Logback would keep quiet about a file that it cannot write.
        Files.write(log, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Logging.logTo(log);
        return log;
    }
}
