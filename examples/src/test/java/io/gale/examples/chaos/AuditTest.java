package io.gale.examples.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.examples.chaos.topology.Tapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chaos run proves something only if its audit can fail. */
class AuditTest {
    @Test
    void findsANumberThatWasAckedAndNeverArrived(@TempDir Path folder) throws IOException {
        Tapes tapes = Tapes.in(folder);
        Audit audit = new Audit(tapes);
        LongStream.of(0, 1, 1, 3).forEach(tapes.arrived()::append);
        tapes.acked().append(2);
        audit.update();

        assertThat(audit.acked()).isEqualTo(2);
        assertThat(audit.repeatedFrom(0)).isOne();

        tapes.acked().append(4);

        assertThatThrownBy(audit::update).isInstanceOf(Violation.class).hasMessageContaining("Number 2 is lost");
    }
}
