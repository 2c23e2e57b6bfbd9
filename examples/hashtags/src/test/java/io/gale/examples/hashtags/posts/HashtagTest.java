package io.gale.examples.hashtags.posts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashtagTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'Look: #one, (#two) and #3d_art!' | one two 3d_art
            '#one#two'                        | one two
            公園が満開です＃桜                 | 桜
            बारिश और #क्रिकेट                   | क्रिकेट
            'يوم #صباح_الخير'                 | صباح_الخير
            'wow😀#อาหารไทย😀'                | อาหารไทย
            """)
    void findsHashtagsInAnyScript(String text, String spellings) {
        assertThat(Hashtag.in(text)).map(Hashtag::spelling).containsExactly(spellings.split(" ", -1));
        assertThat(Hashtag.occursIn(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "# one", "We are #1", "in F#m", "it&#x27;s", "https://example.com/#top", "#\uFE0F\u20E3"})
    void takesNothingElseForOne(String text) {
        assertThat(Hashtag.in(text)).isEmpty();
        assertThat(Hashtag.occursIn(text)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#Café #CAFÉ #cafe\u0301",
                "#Fußball #FUSSBALL #FUẞBALL",
                "#İstanbul #istanbul #ISTANBUL",
                "#ήλιος #ΉΛΙΟΣ",
                "#Снег #снег",
                "#gale #ＧＡＬＥ",
                "#ラーメン #ﾗｰﾒﾝ"
            })
    void countsEveryWayToWriteOneOnce(String text) {
        assertThat(Hashtag.in(text)).map(Hashtag::spelling).containsExactly(text.substring(1, text.indexOf(' ')));
    }
}
