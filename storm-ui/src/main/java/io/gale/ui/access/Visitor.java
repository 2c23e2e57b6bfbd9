package io.gale.ui.access;

import static java.util.Objects.requireNonNull;

import io.gale.security.Role;
import io.javalin.http.Context;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Gate} found out about a request.
 *
 * @param mayRead false only on the routes that are open to anyone
 * @param loggedInAs the role of a browser's session
 */
public record Visitor(
        boolean mayRead, boolean mayAct, @Nullable Role loggedInAs) {
    private static final String ATTRIBUTE = Visitor.class.getName();

    public static Visitor of(Context request) {
        return requireNonNull(request.attribute(ATTRIBUTE));
    }

    void attachTo(Context request) {
        request.attribute(ATTRIBUTE, this);
    }
}
