package io.gale.ui.pages;

import io.gale.generated.WorkerId;
import io.gale.ui.access.Visitor;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Address;
import io.gale.ui.view.Units;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/** What every page knows besides its subject. */
public record Visit(Address here, Visitor visitor, long nowMillis) {
    static Visit of(Context request) {
        Map<String, String> query = new LinkedHashMap<>();
        request.queryParamMap()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isEmpty())
                        .findFirst()
                        .ifPresent(value -> query.put(name, value)));
        String page = request.path().substring(1);
        Address here = new Address(page.isEmpty() ? Address.CLUSTER.page() : page, query);
        return new Visit(here, Visitor.of(request), System.currentTimeMillis());
    }

    /** Returns whether the page offers to change things. */
    public boolean mayAct() {
        return visitor.mayAct();
    }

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
