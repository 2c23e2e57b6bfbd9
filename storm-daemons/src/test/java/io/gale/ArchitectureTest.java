package io.gale;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Which part may know of which. */
class ArchitectureTest {
    private static final Pattern MODULE = Pattern.compile(".*/storm-(client|core|drpc|daemons)/target/.*");
    private static final Pattern NOT_WRITTEN_HERE =
            Pattern.compile(".*/(io/gale|apache/storm)/(generated|shaded|thrift)/.*");

    private static final JavaClasses GALE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.matches(NOT_WRITTEN_HERE))
            .importPackages("io.gale", "org.apache.storm");

    @Test
    void galesPackagesHaveNoCycles() {
        slices().matching("io.gale.(**)").should().beFreeOfCycles().check(GALE);
    }

    @Test
    void noPackageIsSplitAcrossModules() {
        assertThat(GALE.stream().collect(groupingBy(JavaClass::getPackageName, mapping(type -> module(type), toSet()))))
                .allSatisfy((name, modules) -> assertThat(modules).as(name).hasSize(1));
    }

    @Test
    void theClientNeedsNothingThatTopologiesCannotSee() {
        classes()
                .that(in("client"))
                .should()
                .onlyDependOnClassesThat(in("client")
                        .or(resideInAnyPackage(
                                "java..",
                                "javax..",
                                "jdk.net",
                                "org.apache.storm.generated",
                                "org.apache.storm.thrift..",
                                "io.gale.generated",
                                "io.gale.shaded..",
                                "com.esotericsoftware..",
                                "org.objenesis..",
                                "com.codahale.metrics..",
                                "org.slf4j..",
                                "org.jspecify..")))
                .check(GALE);
    }

    @Test
    void theEngineAndTheDrpcServerKnowOnlyTheClient() {
        noClasses()
                .that(in("core"))
                .should()
                .dependOnClassesThat(in("drpc", "daemons"))
                .check(GALE);
        noClasses()
                .that(in("drpc"))
                .should()
                .dependOnClassesThat(in("core", "daemons"))
                .check(GALE);
    }

    @Test
    void theEngineKnowsNothingOfProcesses() {
        noClasses()
                .that(in("core"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Process.class, ProcessBuilder.class)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .check(GALE);
    }

    @Test
    void nimbusSeesSchedulersOnlyThroughScheduling() {
        noClasses()
                .that()
                .resideInAPackage("io.gale.nimbus..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.storm.scheduler..")
                .check(GALE);
    }

    @Test
    void eachOfTheDaemonsLibrariesStaysInOnePackage() {
        confine("io.gale.zookeeper..", "org.apache.zookeeper..", "org.apache.curator..");
        confine("io.gale.logging..", "ch.qos.logback..");
        confine("io.gale.cli..", "picocli..");
        confine("io.gale.check..", "org.objectweb.asm..");
    }

    @Test
    void nothingDependsOnTheCommandLine() {
        confine("io.gale.cli..", "io.gale.cli..");
    }

    private static void confine(String user, String... used) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(GALE);
    }

    private static DescribedPredicate<JavaClass> in(String... modules) {
        List<String> names = List.of(modules);
        return describe("are in the modules " + names, type -> names.contains(module(type)));
    }

    private static String module(JavaClass type) {
        Matcher path = MODULE.matcher(type.getBaseComponentType()
                .getSource()
                .map(source -> source.getUri().toString())
                .orElse(""));
        return path.matches() ? path.group(1) : "";
    }
}
