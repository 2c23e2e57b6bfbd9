package io.gale.trident.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.text.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PositionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {first: 16, last: 20}   | {first: 0, last: 20}    | true  | false
            {first: 6, last: 15}    | {first: 0, last: 20}    | false | true
            {start: 107, length: 0} | {start: 100, length: 7} | false | false
            null                    | 3                       | false | true
            {file: a}               | {file: b}               | true  | false
            """)
    void onlyAPositionWhoseLargestNumberIsLowerIsKnownToLackTuples(
            String position, String goal, boolean reached, boolean behind) {
        assertThat(Positions.hasReached(Json.parse(position), Json.parse(goal))).isEqualTo(reached);
        assertThat(Positions.isBehind(Json.parse(position), Json.parse(goal))).isEqualTo(behind);
    }
}
