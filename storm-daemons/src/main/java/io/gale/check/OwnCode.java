package io.gale.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells the topologies' own classes from the libraries that are bundled with them. A jar does not say which is which,
 * so they are found from the main classes that lead to Storm's API. All of them count as in use, since programs often
 * make their bolts by reflection.
 */
final class OwnCode {
    /** The start of a package that stands for one organization, unless many share it. */
    private static final Pattern ORGANIZATION = Pattern.compile(
            "(?!org/apache/|(com|io)/github/|(ac|co|com|org)/\\w\\w/|\\w\\w/(ac|co|com|org)/)[^/]+/[^/]+/");

    /** Where builds put the libraries that they rename, which is often under the organization's own name. */
    private static final Pattern RELOCATED = Pattern.compile("/(shaded?|shadow|relocated|repackaged|thirdparty)/");

    private OwnCode() {}

    /** Returns a test of a class's name. */
    static Predicate<String> of(Classes classes) {
        List<ClassFile> users = leadingToStorm(classes);
        List<ClassFile> outsiders =
                users.stream().filter(type -> !StormNames.isStorms(type.name())).toList();
        if (outsiders.stream().anyMatch(ClassFile::hasMain)) {
            return around(outsiders.stream().filter(ClassFile::hasMain).toList());
        }
        if (!outsiders.isEmpty()) {
            // Spouts and bolts for Flux, or for another jar's main.
            return around(outsiders).or(StormNames.FLUX::equals);
        }
        // One of Storm's own artifacts: examples or a connector.
        List<ClassFile> submitters = users.stream()
                .filter(type -> type.hasMain() && type.mentions().anyMatch(StormNames.SUBMITTER::equals))
                .toList();
        return submitters.isEmpty() ? name -> true : around(submitters);
    }

    private static Predicate<String> around(List<ClassFile> known) {
        Set<String> homes = known.stream().map(type -> homeOf(type.name())).collect(Collectors.toSet());
        Set<String> packages =
                known.stream().map(type -> ClassFile.packageOf(type.name())).collect(Collectors.toSet());
        return name -> packages.contains(ClassFile.packageOf(name))
                || (homes.stream().anyMatch(home -> !home.isEmpty() && name.startsWith(home))
                        && !RELOCATED.matcher(name).find());
    }

    private static String homeOf(String name) {
        Matcher organization = ORGANIZATION.matcher(name);
        return organization.lookingAt() ? organization.group() : ClassFile.packageOf(name);
    }

    private static List<ClassFile> leadingToStorm(Classes classes) {
        Map<String, List<ClassFile>> mentioners = new HashMap<>();
        for (ClassFile type : classes.allBundled()) {
            type.mentions()
                    .distinct()
                    .forEach(name -> mentioners
                            .computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(type));
        }
        Queue<String> open = mentioners.keySet().stream()
                .filter(name ->
                        StormNames.isStorms(name) && classes.bundled(name).isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<String> seen = new HashSet<>();
        List<ClassFile> found = new ArrayList<>();
        while (!open.isEmpty()) {
            for (ClassFile type : mentioners.getOrDefault(open.remove(), List.of())) {
                if (seen.add(type.name())) {
                    found.add(type);
                    open.add(type.name());
                }
            }
        }
        return found;
    }
}
