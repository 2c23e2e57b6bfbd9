package io.gale.check;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which classes are Storm's, by their names. */
final class StormNames {
    static final String FLUX = "org/apache/storm/flux/Flux";
    static final String SUBMITTER = "org/apache/storm/StormSubmitter";

    /** Any copy of Storm has one of these, and no connector does. */
    static final List<String> SIGNS_OF_A_COPY =
            List.of("org/apache/storm/topology/TopologyBuilder", "backtype/storm/topology/TopologyBuilder");

    private static final Pattern CLASS_NAME = Pattern.compile("(?<![\\w.])[a-z][a-z0-9_.]*+(?<=\\.)[A-Z][\\w$]*+");

    private static final String ROOT = "org/apache/storm/";
    private static final List<String> BEFORE_1_0 = List.of("backtype/storm/", "storm/trident/");

    /** What Storm gives its workers besides, and Gale in another version or not at all. */
    private static final List<String> LIBRARIES =
            List.of("com/esotericsoftware/kryo/", "com/codahale/metrics/", "org/apache/logging/log4j/core/");

    /** The packages of storm-client and storm-server. Connectors have others, under the same root. */
    private static final Set<String> CORE = Set.of("""
            annotation assignments blobstore bolt callback classloader cluster command container coordination daemon
            dependency drpc event executor generated grouping healthcheck hooks lambda localizer logging messaging
            metric metrics2 metricstore multilang networktopography nimbus pacemaker planner policy scheduler security
            serialization shade spout state stats streams task testing thrift topology transactional trident tuple ui
            utils validation windowing zookeeper""".split("\\s+", -1));

    private static final Pattern AUTOCREDS = Pattern.compile(ROOT + "(common|(hdfs|hbase|hive)/security)/");

    private StormNames() {}

    /**
     * Returns whether this is one of the Hadoop connectors' logins reaching for Storm's security classes. They do so
     * only under {@code topology.auto-credentials}, which Gale refuses.
     */
    static boolean needsOnlyForCredentials(String user, String needed) {
        return needed.startsWith(ROOT + "security/") && AUTOCREDS.matcher(user).lookingAt();
    }

    /** Returns the full names of classes, Storm's or not, that stand in a text. */
    static Set<String> classesIn(String text) {
        return CLASS_NAME
                .matcher(text)
                .results()
                .map(name -> ClassFile.slashed(name.group()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static boolean isStorms(String name) {
        return name.startsWith(ROOT) || startsWithAny(name, BEFORE_1_0);
    }

    /** Returns whether a jar that was built for Storm may count on finding the class. */
    static boolean isProvidedByStorm(String name) {
        return isStorms(name) || startsWithAny(name, LIBRARIES);
    }

    /** Returns whether the class belongs to Storm itself, as opposed to a connector. */
    static boolean isCore(String name) {
        if (!name.startsWith(ROOT)) {
            return isStorms(name);
        }
        int packageEnd = name.indexOf('/', ROOT.length());
        return packageEnd < 0 || CORE.contains(name.substring(ROOT.length(), packageEnd));
    }

    /** Returns whether the class is another project's, which Storm has moved under its own name. */
    static boolean isRelocated(String name) {
        return Stream.of("shade/", "thrift/").anyMatch(part -> name.startsWith(part, ROOT.length()) && isStorms(name));
    }

    private static boolean startsWithAny(String name, List<String> prefixes) {
        return prefixes.stream().anyMatch(name::startsWith);
    }
}
