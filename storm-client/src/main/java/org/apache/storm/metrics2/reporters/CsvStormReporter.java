package org.apache.storm.metrics2.reporters;

import com.codahale.metrics.CsvReporter;
import com.codahale.metrics.MetricRegistry;
import io.gale.boot.Installation;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.security.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Appends each metric's values to a CSV file of its own. */
public class CsvStormReporter extends ScheduledStormReporter {
    /** The folder of the files. A relative one is under the log folder. */
    public static final String CSV_LOG_DIR = "csv.log.dir";

    public CsvStormReporter() {}

    @Override
    public void prepare(MetricRegistry registry, Map<String, Object> topoConf, Map<String, Object> reporterConf) {
        Path folder = Installation.current()
                .logDir(new Settings(topoConf).optionalText("storm.log.dir"))
                .resolve(new Settings(reporterConf).text(CSV_LOG_DIR, "csvmetrics"));
        try {
            PrivateFiles.createFolder(folder);
        } catch (IOException e) {
            throw new ConfigException(
                    "Cannot write to " + folder + ". Set " + CSV_LOG_DIR + " to a folder that you own.", e);
        }
        ReporterOptions options = ReporterOptions.of(reporterConf);
        schedule(
                CsvReporter.forRegistry(registry)
                        .formatFor(options.locale())
                        .convertRatesTo(options.rates())
                        .convertDurationsTo(options.durations())
                        .filter(options.filter())
                        .build(folder.toFile()),
                reporterConf);
    }
}
