package io.gale.examples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a run of {@code bin/storm} ended, and what it printed. */
public record Result(List<String> command, int status, String out, String err) {
    /** Asserts that it exited with 0. */
    public Result succeeded() {
        assertThat(status).as("the exit status of %s", this).isZero();
        return this;
    }

    /** Asserts that it failed with one or two plain lines, and returns them. */
    public String refusal() {
        assertThat(status).as("the exit status of %s", this).isNotZero();
        assertThat(err.lines()).as("the error lines of %s", this).hasSizeBetween(1, 2);
        assertThat(out + err).doesNotContain("Exception", "\tat ");
        return err;
    }
}
