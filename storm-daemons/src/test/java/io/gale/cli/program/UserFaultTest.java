package io.gale.cli.program;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cli.base.Output;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class UserFaultTest {
    @Test
    void onlyAMissingClassOrMemberLeadsToTheCheck() {
        assertThat(shown(new NoSuchMethodError("gone"))).containsSubsequence("gone", "\tat ", "storm check");
        assertThat(shown(new NoClassDefFoundError("Gone"))).contains("storm check");
        assertThat(shown(new IllegalStateException("mine"))).contains("mine").doesNotContain("storm check");
    }

    private static String shown(Throwable thrown) {
        StringWriter text = new StringWriter();
        new UserFault(thrown).showOn(new Output(new PrintWriter(text), new PrintWriter(text)));
        return text.toString();
    }
}
