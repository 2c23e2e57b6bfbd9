package io.gale.ui.pages;

import io.gale.generated.WorkerId;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Address;
import io.gale.ui.view.Units;

/**
 * What every page knows besides its subject.
 *
 * @param mayAct whether the UI offers to change things
 */
public record Visit(Address here, boolean mayAct, long nowMillis) {
    public String ago(long thenMillis) {
        return Units.ago(thenMillis, nowMillis);
    }

    String required(String parameter) {
        return here.get(parameter)
                .orElseThrow(() -> Problem.badRequest("This address lacks its \"" + parameter + "\". Was it cut off?"));
    }

    /** Returns the worker that {@link Address#about} named. */
    WorkerId worker() {
        long port = here.number("port").orElse(0);
        if (port < 1 || port > 65_535) {
            throw Problem.badRequest("This address lacks a worker's \"port\". Was it cut off?");
        }
        return new WorkerId(required("topology_id"), required("host"), (int) port);
    }
}
