package io.gale.cli.base;

import picocli.CommandLine.Option;

/** The flag of every command that prints data. */
public final class JsonFlag {
    @Option(names = "--json", order = 99, description = "Print JSON, one document a line.")
    private boolean wanted;

    public boolean wanted() {
        return wanted;
    }
}
