package io.gale.ui.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual and the example alerts to the metrics that there are. */
class MetricsManualTest {
    private static final Pattern NAME = Pattern.compile("\\b(gale_[a-z_]+?)(?:_total|_bucket)?\\b");
    private static final List<String> ALL =
            Stream.of(Metric.values()).map(Metric::id).toList();

    @Test
    void theManualNamesEveryMetric() throws IOException {
        assertThat(namesIn("docs/prometheus.md")).containsAll(ALL);
    }

    @Test
    void theAlertsNameNoOther() throws IOException {
        assertThat(namesIn("examples/prometheus/alerts.yml")).isNotEmpty().isSubsetOf(ALL);
    }

    private static List<String> namesIn(String file) throws IOException {
        return NAME.matcher(Files.readString(Path.of("..", file)))
                .results()
                .map(name -> name.group(1))
                .toList();
    }
}
