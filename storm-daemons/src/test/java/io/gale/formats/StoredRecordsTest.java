package io.gale.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.Records;
import io.gale.format.NewerFormatException;
import io.gale.text.Json;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is in ZooKeeper and in the daemons' folders, and what daemons and workers of two releases tell each other. */
class StoredRecordsTest {
    static Set<String> names() throws Exception {
        return SampleRecords.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachFormatReadsAsTheSameRecordAndTheLatestIsTodays(String name) throws Exception {
        Record expected = SampleRecords.all().get(name);
        List<String> stored = SampleRecords.stored(name);

        for (String text : stored) {
            assertThat(Records.read(text, expected.getClass())).isEqualTo(expected);
        }
        assertThat(formatOf(stored.get(stored.size() - 1))).isEqualTo(formatOf(Records.write(expected)));
    }

    @ParameterizedTest
    @MethodSource("names")
    void aLaterFormatIsRefusedByNameWhateverItsMembers(String name) throws Exception {
        Class<? extends Record> type = SampleRecords.all().get(name).getClass();

        assertThatThrownBy(() -> Records.read("{\"format\":99}", type))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContainingAll(type.getSimpleName(), "format 99", "later release");
    }

    private static Object formatOf(String record) {
        return Json.parseObject(record).get("format");
    }
}
