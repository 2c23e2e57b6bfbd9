package io.gale.cluster;

import java.util.List;

/**
 * All that Nimbus wants of one supervisor.
 *
 * @param version differs whenever the rest may
 * @param directives one for each topology that has a worker there
 */
public record Orders(String version, List<Directive> directives, List<LogRequest> logRequests) {}
