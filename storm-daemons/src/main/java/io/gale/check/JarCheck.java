package io.gale.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.check.Finding.Kind;
import io.gale.config.ConfigRules;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What there is to say about the classes of a topology's jars. */
final class JarCheck {
    private final Bundle bundle;
    private final Classes classes;
    private final boolean hasCopyOfStorm;
    private final Predicate<String> own;
    private final Reach reach;

    /**
     * Follows the code.
     *
     * @param main the only class that is run; without one, all of the jar's {@link OwnCode} counts
     * @param named the classes that settings name
     */
    JarCheck(Bundle bundle, URLClassLoader installation, Optional<String> main, Set<String> named) {
        this.bundle = bundle;
        hasCopyOfStorm = StormNames.SIGNS_OF_A_COPY.stream().anyMatch(bundle.classes()::containsKey);
        // The copy has to go, so the rest is judged without it.
        classes = new Classes(
                installation,
                bundle.classes().values().stream()
                        .filter(type -> !(hasCopyOfStorm && StormNames.isCore(type.name())))
                        .toList());
        own = OwnCode.of(classes);
        Predicate<String> isRoot =
                main.<Predicate<String>>map(name -> name::equals).orElse(own);
        Set<String> wired = new TreeSet<>(named);
        bundle.wiring().values().forEach(file -> wired.addAll(StormNames.classesIn(new String(file, UTF_8))));
        reach = new Reach(
                classes,
                classes.allBundled().stream()
                        .filter(type -> isRoot.test(type.name()))
                        .toList(),
                wired);
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(LinkFindings.of(classes, reach, own));
        findings.addAll(
                MissingLibraries.of(classes, reach, own, bundle.unreadable().keySet()));
        Stream.of(copyOfStorm(), hiddenClasses(), flux(), noUseOfStorm(), newerJava())
                .forEach(finding -> finding.ifPresent(findings::add));
        bundle.unreadable().forEach((name, why) -> findings.add(unreadable(name, why)));
        findings.addAll(namesInConstants());
        return findings;
    }

    private Optional<Finding> copyOfStorm() {
        return Optional.of(Finding.obstacle(
                        Kind.JAR,
                        "A copy of Storm",
                        "Gale's classes come first, so the topology would run on a mix of the two.",
                        "Give storm-client, storm-core and storm-server the scope provided, and build again."))
                .filter(unused -> hasCopyOfStorm);
    }

    private Optional<Finding> hiddenClasses() {
        Stream<String> hidden = bundle.classes().keySet().stream()
                .filter(name -> !hasCopyOfStorm && StormNames.isStorms(name) && !StormNames.isRelocated(name))
                .filter(name -> classes.bundled(name).isEmpty());
        return about(
                hidden,
                Finding.note(
                        Kind.JAR,
                        "Classes that the installation has too",
                        "The installation's come first, so these are never loaded.",
                        ""));
    }

    private Optional<Finding> flux() {
        return classes.bundled(StormNames.FLUX)
                .map(unused -> Finding.note(
                        Kind.JAR,
                        "Flux",
                        "Gale has no Flux of its own, so the bundled one is checked like any library. The classes that"
                                + " only a YAML file outside the jar names are not followed.",
                        ""));
    }

    private Optional<Finding> noUseOfStorm() {
        boolean usesStorm =
                bundle.classes().values().stream().flatMap(ClassFile::mentions).anyMatch(StormNames::isStorms);
        return Optional.of(Finding.note(
                        Kind.JAR,
                        "No topology",
                        "No class that the JVM would find in the jar uses Storm. Jars inside it are not on the class"
                                + " path, nor is BOOT-INF.",
                        ""))
                .filter(unused -> !usesStorm);
    }

    private Optional<Finding> newerJava() {
        int running = Runtime.version().feature();
        List<ClassFile> newer = classes.allBundled().stream()
                .filter(type -> type.release() > running && reach.loads(type.name()))
                .toList();
        int needed = newer.stream().mapToInt(ClassFile::release).max().orElse(running);
        return about(
                newer.stream().map(ClassFile::name),
                Finding.obstacle(
                        Kind.JAR,
                        "Java " + needed,
                        "Classes were compiled for it, and Gale runs on Java " + running + " here.",
                        "Set JAVA_HOME to a newer Java on every host, or compile with --release " + running + "."));
    }

    private Finding unreadable(String name, String why) {
        return Finding.obstacle(Kind.JAR, name + ".class", why + ".", "Build or copy the jar again.")
                .blocking(own.test(name) || reach.loads(name));
    }

    /** Code may name a setting to read it or to turn it off, and a class to see if it is there. So these are notes. */
    private List<Finding> namesInConstants() {
        Map<String, SortedSet<String>> namers = new TreeMap<>();
        classes.allBundled().stream()
                .filter(type -> own.test(type.name()) && reach.loads(type.name()))
                .forEach(type -> type.members().values().stream()
                        .flatMap(member -> member.texts().stream())
                        .forEach(text -> namers.computeIfAbsent(text, unused -> new TreeSet<>())
                                .add(ClassFile.dotted(type.name()))));
        List<Finding> findings = new ArrayList<>();
        namers.forEach((text, users) -> remarkOn(text).ifPresent(note -> findings.add(note.in(List.copyOf(users)))));
        return findings;
    }

    private Optional<Finding> remarkOn(String text) {
        if (ConfigRules.mayRefuse(text)) {
            return Optional.of(Finding.note(
                    Kind.SETTING,
                    text,
                    "It asks for protection that Gale lacks. A submit that turns it on is refused.",
                    ""));
        }
        if (ConfigRules.ignores(text)) {
            return Optional.of(Finding.note(Kind.SETTING, text, SettingsCheck.NO_EFFECT, ""));
        }
        String name = ClassFile.slashed(text);
        boolean absent = StormNames.isStorms(name)
                && StormNames.classesIn(text).contains(name)
                && classes.find(name).isEmpty();
        return Optional.of(text)
                .filter(unused -> absent)
                .map(unused ->
                        Finding.note(Kind.CLASS, text, "A text names it, and Gale lacks it.", WaysRound.of(text)));
    }

    /** Returns the finding with these classes as its places, unless there are none. */
    private static Optional<Finding> about(Stream<String> names, Finding finding) {
        List<String> places = names.map(ClassFile::dotted).sorted().toList();
        return places.isEmpty() ? Optional.empty() : Optional.of(finding.in(places));
    }
}
