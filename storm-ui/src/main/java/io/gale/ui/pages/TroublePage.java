package io.gale.ui.pages;

import static java.util.stream.Collectors.joining;

import io.gale.config.Settings;
import io.gale.generated.UnavailableException;
import io.gale.ui.http.Problem;
import io.javalin.http.HttpStatus;
import org.apache.storm.Config;

/**
 * Stands in for a page that cannot be shown, until it can.
 *
 * @param unreachable whether Nimbus is the trouble
 * @param seeds where the UI looks for Nimbus
 */
public record TroublePage(String title, String message, boolean unreachable, String seeds) implements Page {
    static TroublePage of(Problem problem, Settings settings) {
        boolean unreachable = problem.status() == HttpStatus.SERVICE_UNAVAILABLE;
        String title = unreachable
                ? "Nimbus cannot be reached"
                : problem.status() == HttpStatus.NOT_FOUND ? "Not in this cluster" : "This page cannot be shown";
        String seeds = settings.texts(Config.NIMBUS_SEEDS).stream()
                .map(host -> host + ":" + settings.integer(Config.NIMBUS_THRIFT_PORT))
                .collect(joining(", "));
        return new TroublePage(title, problem.getMessage(), unreachable, seeds);
    }

    /** Nimbus has answered, and it is a supervisor or a worker that does not. */
    static Problem behindNimbus(UnavailableException refusal) {
        return new Problem(HttpStatus.FAILED_DEPENDENCY, refusal.get_msg());
    }

    @Override
    public String template() {
        return "trouble";
    }
}
