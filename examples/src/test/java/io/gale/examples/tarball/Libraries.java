package io.gale.examples.tarball;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * What the jars under a folder hold of other people's work.
 *
 * @param jars the artifact ids of the jars that are not Gale's
 * @param ownEntries the names of the entries in Gale's own jars
 * @param notices the text of each NOTICE file, by its jar
 */
record Libraries(Set<String> jars, List<String> ownEntries, Map<String, String> notices) {
    private static final Pattern OWN_JAR = Pattern.compile("(storm|gale)-.*");
    private static final Pattern NOTICE = Pattern.compile("(?i)(META-INF/)?NOTICE(\\.\\w+)?");
    private static final Pattern OWN_CODE =
            Pattern.compile("(io/gale/(?!shaded/)|org/apache/storm/(?!thrift/)|gg/jte/generated/).*");
    private static final Pattern CODE = Pattern.compile(".*\\.class|META-INF/resources/.*\\.js");

    static Libraries under(Path folder) throws IOException {
        Libraries found = new Libraries(new TreeSet<>(), new ArrayList<>(), new TreeMap<>());
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                found.add(jar);
            }
        }
        return found;
    }

    /** Returns the classes and scripts that have been shaded into Gale's own jars. */
    List<String> shadedCode() {
        return ownEntries.stream()
                .map(entry -> entry.replaceFirst("^META-INF/versions/\\d+/", ""))
                .filter(CODE.asMatchPredicate().and(OWN_CODE.asMatchPredicate().negate()))
                .toList();
    }

    private void add(Path jar) throws IOException {
        String artifact = jar.getFileName().toString().replaceFirst("(-\\d.*)?\\.jar", "");
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<? extends ZipEntry> entries = Collections.list(zip.entries());
            if (OWN_JAR.matcher(artifact).matches()) {
                entries.forEach(entry -> ownEntries.add(entry.getName()));
            } else {
                jars.add(artifact);
            }
            for (ZipEntry entry : entries) {
                if (NOTICE.matcher(entry.getName()).matches()) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        notices.put(artifact + "!" + entry.getName(), new String(in.readAllBytes(), UTF_8));
                    }
                }
            }
        }
    }
}
