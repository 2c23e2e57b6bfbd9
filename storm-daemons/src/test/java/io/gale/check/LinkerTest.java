package io.gale.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Compiles a program against one API and checks it against another. The JVM, which then runs it, must agree. */
class LinkerTest {
    /** A row of {@link #TABLE}. An API that is {@code -} is missing, and a program that links has no complaint. */
    record Case(String name, String compiledFor, String runOn, String program, String complaint) {
        String api() {
            return "org.apache.storm." + name + ".Api";
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static final String TABLE = """
            absentClass | class Api {} | - | new Api(); | Api: Gale lacks it
            absentParent | class Api {} | - | new Api() {}; | Api: Gale lacks it
            absentArray | class Api {} | - | Object o = new Api[1][1]; | Api: Gale lacks it
            absentLiteral | class Api {} | - | Object o = Api.class; | Api: Gale lacks it
            absentCatch | class Api extends Error {} | - | try { args.clone(); } catch (Api e) {} | Api: Gale lacks it
            absentMethod | class Api { public void a(int i) {} } | class Api { public void a(long i) {} } \
            | new Api().a(1); | Api.a(int): void: Gale lacks it
            otherResult | class Api { public String a() { return ""; } } | class Api { public Object a() { return ""; } } \
            | new Api().a(); | Api.a(): String: Gale lacks it
            absentField | class Api { public int a; } | class Api {} | new Api().a = 1; | Api.a: int: Gale lacks it
            constant | class Api { public static final int A = 1; } | class Api {} | int a = Api.A; | -
            inherited | class Api { public void a() {} } | class Api extends Up {} class Up { public void a() {} } \
            | new Api().a(); | -
            inheritedDefault | class Api { public void a() {} } \
            | class Api implements Up {} interface Up { default void a() {} } | new Api().a(); | -
            fromTheJdk | class Api { public int size() { return 0; } } | class Api extends java.util.ArrayList<Api> {} \
            | new Api().size(); | -
            constructor | class Api { public Api(int i) {} } | class Api extends java.util.ArrayList<Api> {} \
            | new Api(1); | Api(int): Gale lacks it
            throughOwn | class Api { public void a() {} } | class Api {} \
            | class Own extends Api {} new Own().a(); | Api.a(): void: Gale lacks it
            ownOverride | class Api { public void a() {} } | class Api {} \
            | class Own extends Api { public void a() {} } new Own().a(); | -
            staticOfInterface | class Api { public static void a() {} } \
            | class Api implements Up {} interface Up { static void a() {} } | Api.a(); | Api.a(): void: Gale lacks it
            nowStatic | class Api { public void a() {} } | class Api { public static void a() {} } \
            | new Api().a(); | It is static
            nowInstance | class Api { public static int a; } | class Api { public int a; } | int a = Api.a; | not static
            nowInterface | class Api { public static void a() {} } | interface Api { static void a() {} } \
            | Api.a(); | It is an interface
            nowClass | interface Api {} | class Api {} | new Api() {}; | It is a class
            parentNowInterface | class Api {} | interface Api {} | new Api() {}; | It is an interface
            nowAbstract | class Api {} | abstract class Api {} | new Api(); | Api: It is abstract
            nowFinal | class Api {} | final class Api {} | new Api() {}; | Api: It is final
            finalMethod | class Api { public void a() {} } | class Api { public final void a() {} } \
            | new Api() { public void a() {} }; | Api.a(): void: It is final
            finalField | class Api { public int a; } | class Api { public final int a = 1; } \
            | new Api().a = 2; | Api.a: int: It is final
            nowPrivate | class Api { public void a() {} } | class Api { private void a() {} } | new Api().a(); | not public
            nowProtected | class Api { public void a() {} } | class Api { protected void a() {} } \
            | new Api().a(); | not public
            protectedFromBelow | class Api { public void a() {} } | class Api { protected void a() {} } \
            | new Api() { { a(); } }; | -
            hiddenClass | class Api { public static class In {} } | class Api { static class In { public In() {} } } \
            | new Api.In(); | Api$In: It is not public
            unimplemented | interface Api { static void use(Api api) {} } \
            | interface Api { void a(); static void use(Api api) { api.a(); } } \
            | Api.use(new Api() {}); | Api.a(): void: It is abstract in Gale, and is not implemented
            defaulted | interface Api { static void use(Api api) {} } \
            | interface Api { default void a() {} static void use(Api api) { api.a(); } } | Api.use(new Api() {}); | -
            lambda | interface Api { void a(); boolean equals(Object o); } \
            | interface Api { void a(); boolean equals(Object o); } | Api api = () -> {}; api.a(); | -
            lambdaOfOther | interface Api { void a(); static void use(Api api) {} } \
            | interface Api { void b(); static void use(Api api) { api.b(); } } \
            | Api.use(() -> {}); | Api.b(): void: It is abstract
            methodReference | class Api { public static void a() {} } | class Api {} \
            | Runnable r = Api::a; | Api.a(): void: Gale lacks it
            constructorReference | class Api {} | class Api { Api(int i) {} } \
            | Runnable r = Api::new; | Api(): Gale lacks it
            """;

    static final List<Case> CASES = TABLE.lines()
            .map(row -> row.split(" *\\| ", -1))
            .map(cells -> new Case(cells[0], cells[1], cells[2], cells[3], cells[4]))
            .toList();

    @TempDir
    static Path folder;

    private static Map<String, byte[]> programs;
    private static URL api;

    @BeforeAll
    static void compile() throws IOException {
        Map<String, String> before = new HashMap<>();
        Map<String, String> after = new HashMap<>();
        for (Case each : CASES) {
            before.put(each.api(), "public " + each.compiledFor());
            before.put(
                    each.name() + ".Main",
                    "import %s; public class Main { public static void main(String[] args) { %s } }"
                            .formatted(each.api(), each.program()));
            if (!each.runOn().equals("-")) {
                after.put(each.api(), "public " + each.runOn());
            }
        }
        programs = Sources.compile(folder.resolve("before"), before);
        api = Sources.jar(folder, Sources.compile(folder.resolve("after"), after))
                .toUri()
                .toURL();
    }

    @ParameterizedTest
    @FieldSource("CASES")
    void objectsToWhatTheJvmObjectsTo(Case given) throws IOException {
        Path jar = Sources.jar(folder, Sources.pick(programs, given.name() + "/"));
        ClassLoader jdk = ClassLoader.getPlatformClassLoader();
        try (URLClassLoader installation = new URLClassLoader(new URL[] {api}, jdk);
                URLClassLoader worker =
                        new URLClassLoader(new URL[] {api, jar.toUri().toURL()}, jdk)) {
            List<String> complaints = new JarCheck(Bundle.read(List.of(jar)), installation, Optional.empty(), Set.of())
                    .findings().stream()
                            .filter(Finding::blocks)
                            .map(finding -> finding.subject() + ": " + finding.problem())
                            .toList();
            Throwable thrown = catchThrowable(() -> worker.loadClass(given.name() + ".Main")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]));

            if (given.complaint().equals("-")) {
                assertThat(thrown).isNull();
                assertThat(complaints).isEmpty();
            } else {
                assertThat(thrown instanceof LinkageError ? thrown : thrown.getCause())
                        .isInstanceOf(LinkageError.class);
                assertThat(complaints).singleElement().asString().contains(given.complaint());
            }
        }
    }
}
