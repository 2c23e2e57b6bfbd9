package io.gale.check;

import java.util.List;

/**
 * One thing that a check has to say.
 *
 * @param blocks whether it stands in the way; if not, it is a note
 * @param subject the class, member, setting or file that it is about
 * @param problem a sentence
 * @param where the classes, methods or files that bring it in
 * @param wayRound a sentence, or empty
 */
public record Finding(boolean blocks, Kind kind, String subject, String problem, List<String> where, String wayRound) {
    /** What a finding is about, in the order in which they are shown. */
    public enum Kind {
        JAR,
        CLASS,
        MEMBER,
        SETTING
    }

    static Finding obstacle(Kind kind, String subject, String problem, String wayRound) {
        return new Finding(true, kind, subject, problem, List.of(), wayRound);
    }

    static Finding note(Kind kind, String subject, String problem, String wayRound) {
        return new Finding(false, kind, subject, problem, List.of(), wayRound);
    }

    Finding in(List<String> places) {
        return new Finding(blocks, kind, subject, problem, places, wayRound);
    }

    Finding blocking(boolean inTheWay) {
        return new Finding(inTheWay, kind, subject, problem, where, wayRound);
    }
}
