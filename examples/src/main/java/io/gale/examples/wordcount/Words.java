package io.gale.examples.wordcount;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What counts as a word, and as the same word. */
final class Words {
    /** Letters and digits of any script with their marks, joined by apostrophes or by the invisible joiners. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}]*+(?:['\\u200C\\u200D][\\p{L}\\p{N}\\p{M}]++)*+");

    private Words() {}

    /** Returns the words of a text in lower case, spelled alike however their accents and apostrophes were typed. */
    static List<String> of(String text) {
        String plain = Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC)
                .replace('’', '\'');
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(plain); word.find(); ) {
            words.add(word.group());
        }
        return words;
    }

    /** Returns whether a text may be cut after this character without cutting a word. */
    static boolean isGap(char c) {
        return c < 128 ? !Character.isLetterOrDigit(c) && c != '\'' : Character.isSpaceChar(c) || c == '。';
    }
}
