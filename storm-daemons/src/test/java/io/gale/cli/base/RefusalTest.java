package io.gale.cli.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.storm.thrift.TApplicationException;
import org.junit.jupiter.api.Test;

class RefusalTest {
    @Test
    void aCallThatStormsNimbusDoesNotKnowPointsAtThePort() {
        Exception fromStorm = new TApplicationException(TApplicationException.UNKNOWN_METHOD, "Invalid method name");

        assertThat(Refusal.explain(fromStorm).orElseThrow()).contains("Storm's", "nimbus.thrift.port");
    }
}
