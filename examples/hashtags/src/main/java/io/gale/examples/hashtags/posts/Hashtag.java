package io.gale.examples.hashtags.posts;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A hashtag, without its sign.
 *
 * @param key the same for all ways to write it
 * @param spelling how one post wrote it
 */
public record Hashtag(String key, String spelling) {
    private static final Pattern LINK = Pattern.compile("https?://\\S+");

    /**
     * The sign may follow another hashtag or a script that has no spaces, but not a Latin word, as in "F#m". Many scripts
     * need marks and joiners inside a word.
     */
    private static final Pattern HASHTAG = Pattern.compile(
            "(?:\\G|(?<![\\p{IsLatin}\\d&]))[#＃]([\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_\\u200C\\u200D]*+)");

    public static boolean occursIn(String text) {
        return spellings(text).findAny().isPresent();
    }

    /** The different hashtags of a text, in order. */
    public static List<Hashtag> in(String text) {
        Map<String, Hashtag> found = new LinkedHashMap<>();
        spellings(text).forEach(spelling -> found.computeIfAbsent(keyOf(spelling), key -> new Hashtag(key, spelling)));
        return new ArrayList<>(found.values());
    }

    /** Each has a letter, so "#1" is none. */
    private static Stream<String> spellings(String text) {
        return HASHTAG.matcher(LINK.matcher(text).replaceAll(" "))
                .results()
                .map(match -> Normalizer.normalize(match.group(1), Normalizer.Form.NFC))
                .filter(spelling -> spelling.codePoints().anyMatch(Character::isLetter));
    }

    /** Lower case alone would keep ß from SS and ς from σ, and would leave the Turkish İ with two dots. */
    private static String keyOf(String spelling) {
        String plain = Normalizer.normalize(spelling, Normalizer.Form.NFKC);
        String folded = plain.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return folded.replace("i\u0307", "i").replaceAll("[\\u200C\\u200D\\uFE0F]", "");
    }
}
