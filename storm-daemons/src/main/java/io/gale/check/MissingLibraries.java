package io.gale.check;

import io.gale.check.Finding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The libraries that a jar needs and does not bring, since it found them in Storm's folders or in an older Java. */
final class MissingLibraries {
    /** What Java 8 or Storm's {@code lib-worker} had, so that a jar could use it without anyone having chosen to. */
    private static final Pattern TAKEN_FOR_GRANTED =
            Pattern.compile("(javax|jakarta)/(activation|xml/(bind|soap|ws))/|sun/misc/|jdk/nashorn/");

    /** As in {@code org.apache.kafka}. */
    private static final int PARTS_OF_A_LIBRARYS_NAME = 3;

    private record Need(SortedSet<String> classes, SortedSet<String> users, SortedSet<String> certainUsers) {}

    private MissingLibraries() {}

    /** Takes the names of the jars' classes that could not be read, which are not missing. */
    static List<Finding> of(Classes classes, Reach reach, Predicate<String> own, Set<String> unreadable) {
        Map<String, Need> needs = new TreeMap<>();
        for (ClassFile user : classes.allBundled()) {
            boolean isOwn = own.test(user.name());
            // Libraries try for each other's classes all the time, and do without them.
            List<String> missing = neededBy(user, reach)
                    .filter(name -> isOwn || isTakenForGranted(name))
                    .filter(name -> !StormNames.isProvidedByStorm(name) && !unreadable.contains(name))
                    .filter(name -> classes.find(name).isEmpty())
                    .toList();
            for (String name : missing) {
                Need need = needs.computeIfAbsent(
                        libraryOf(name), unused -> new Need(new TreeSet<>(), new TreeSet<>(), new TreeSet<>()));
                need.classes().add(ClassFile.dotted(name));
                (isOwn && isCertain(user, name) ? need.certainUsers() : need.users())
                        .add(ClassFile.dotted(user.name()));
            }
        }
        List<Finding> findings = new ArrayList<>();
        needs.forEach((library, need) -> findings.add(describe(library, need)));
        return findings;
    }

    private static Stream<String> neededBy(ClassFile user, Reach reach) {
        if (!reach.loads(user.name())) {
            return Stream.empty();
        }
        Stream<String> used = user.members().entrySet().stream()
                .flatMap(member -> member.getValue().uses().stream()
                        .filter(use -> reach.resolves(user, member.getKey(), use))
                        .map(Use::owner));
        return Stream.concat(user.supertypes(), used).distinct();
    }

    /** Beside spouts, bolts and mains, an organization's packages may hold tools that no topology runs. */
    private static boolean isCertain(ClassFile user, String missing) {
        return !StormNames.isStorms(user.name())
                && (isTakenForGranted(missing) || user.mentions().anyMatch(StormNames::isStorms));
    }

    private static boolean isTakenForGranted(String name) {
        return TAKEN_FOR_GRANTED.matcher(name).lookingAt();
    }

    private static String libraryOf(String name) {
        List<String> parts = List.of(name.split("/", -1));
        int packages = Math.max(1, parts.size() - 1);
        return String.join(".", parts.subList(0, Math.min(packages, PARTS_OF_A_LIBRARYS_NAME)));
    }

    private static Finding describe(String library, Need need) {
        boolean blocks = !need.certainUsers().isEmpty();
        String example = need.classes().first();
        int others = need.classes().size() - 1;
        String wayRound = WaysRound.of(example);
        return new Finding(
                blocks,
                Kind.CLASS,
                library,
                "Neither the jar, Gale nor this Java has " + example + (others > 0 ? " and " + others + " more" : "")
                        + (blocks ? "." : ". That matters only if this code runs."),
                List.copyOf(blocks ? need.certainUsers() : need.users()),
                wayRound.isEmpty() ? "Bundle the library, name its jar with --jars, or put that in extlib." : wayRound);
    }
}
