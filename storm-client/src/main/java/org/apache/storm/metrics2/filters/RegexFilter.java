package org.apache.storm.metrics2.filters;

import com.codahale.metrics.Metric;
import io.gale.config.Settings;
import java.util.Map;
import java.util.regex.Pattern;

/** Lets through the metrics whose whole name matches the regular {@code expression}. */
public class RegexFilter implements StormMetricsFilter {
    private Pattern pattern = Pattern.compile(".*");

    public RegexFilter() {}

    @Override
    public void prepare(Map<String, Object> config) {
        pattern = Pattern.compile(new Settings(config).text("expression"));
    }

    @Override
    public boolean matches(String name, Metric metric) {
        return pattern.matcher(name).matches();
    }
}
