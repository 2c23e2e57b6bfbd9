package io.gale.cli;

import java.util.Optional;

/** The commands and flags of Storm that Gale lacks, and what to use in their place. */
final class Absent {
    private Absent() {}

    static Optional<String> command(String name) {
        String instead = switch (name) {
            case "pacemaker", "heartbeats" -> "Its heartbeats never pass through ZooKeeper.";
            case "upload-credentials" -> "Pass secrets through files or the workers' environment.";
            case "shell" -> "Submit a jar with 'storm jar'.";
            case "sql" -> "Write the query with the Streams API or Trident.";
            case "admin", "node-health-check", "repl" -> "'storm help' lists the commands it has.";
            default -> null;
        };
        return Optional.ofNullable(instead).map(advice -> "Gale lacks Storm's command '" + name + "'. " + advice);
    }

    /** Takes a flag as typed, with or without {@code =value}. */
    static Optional<String> flag(String typed) {
        String name = typed.split("=", 2)[0];
        String instead = switch (name) {
            case "--artifacts",
                    "--artifactRepositories",
                    "--mavenLocalRepositoryDirectory",
                    "--proxyUrl",
                    "--proxyUsername",
                    "--proxyPassword" -> "Bundle the libraries in the jar, or name their files with --jars.";
            case "--local-zookeeper" -> "A local cluster keeps its state to itself; leave the flag out.";
            default -> null;
        };
        return Optional.ofNullable(instead).map(advice -> "Gale lacks Storm's flag " + name + ". " + advice);
    }
}
