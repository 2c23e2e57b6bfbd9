package io.gale.examples.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import io.gale.examples.harness.Manual.Excerpt;
import io.gale.examples.harness.Manual.Page;
import io.gale.examples.harness.TestCluster;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles the Java blocks of a page together. One that has imports is a whole file. Any other is a quote from a file
 * under examples/, or else statements or members, which may use what {@link #GIVENS} declares for the page.
 */
final class JavaBlocks implements Closeable {
    static final String GIVENS = "examples/src/test/resources/io/gale/examples/manual/givens.txt";

    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*");
    private static final Pattern PUBLIC_TYPE =
            Pattern.compile("(?m)^public (?:\\w+ )*(?:class|record|enum|interface) (\\w+)");
    private static final Pattern MEMBER = Pattern.compile("(?m)^(?:@|public |protected |private |static |void )");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final String givens = Files.readString(TestCluster.HOME.resolve(GIVENS));
    private final List<String> examples = new ArrayList<>();

    JavaBlocks() throws IOException {
        try (Stream<Path> all = Files.walk(TestCluster.HOME.resolve("examples"))) {
            for (Path file : all.filter(JavaBlocks::isExample).toList()) {
                examples.add(bare(Files.readString(file)));
            }
        }
    }

    List<String> problems(Page page) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Excerpt block : page.blocks("java")) {
            String bare = bare(block.text());
            if (IMPORT.matcher(block.text()).find()) {
                Matcher type = PUBLIC_TYPE.matcher(block.text());
                sources.add(new Source(type.find() ? type.group(1) : "Line" + block.line(), block, "", ""));
            } else if (examples.stream().noneMatch(example -> example.contains(bare))) {
                sources.add(wrapped(block));
            }
        }
        if (sources.isEmpty()) {
            return List.of();
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        ((JavacTask) javac.getTask(null, files, diagnostics, List.of("-proc:none", "-source", "17"), null, sources))
                .analyze();
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error ->
                        (error.getSource() instanceof Source source ? source.place(error.getLineNumber()) : page.file())
                                + ": " + error.getMessage(Locale.ROOT))
                .toList();
    }

    @Override
    public void close() throws IOException {
        files.close();
    }

    /** All that is added stands on the block's first line, so that the compiler's line numbers hold. */
    private Source wrapped(Excerpt block) {
        String name = "Line" + block.line();
        List<String> given = Stream.of("all pages", block.file().getFileName().toString())
                .flatMap(this::section)
                .toList();
        String head = join(given.stream().filter(IMPORT.asPredicate())) + "abstract class " + name + " { "
                + join(given.stream().filter(IMPORT.asPredicate().negate()));
        return MEMBER.matcher(block.text()).find()
                ? new Source(name, block, head, "}")
                : new Source(name, block, head + "void run() throws Exception { ", "}}");
    }

    private Stream<String> section(String title) {
        return givens.lines()
                .dropWhile(line -> !line.equals("# " + title))
                .skip(1)
                .takeWhile(line -> !line.startsWith("#"));
    }

    private static String join(Stream<String> lines) {
        return lines.collect(Collectors.joining(" "));
    }

    private static boolean isExample(Path file) {
        String path = TestCluster.HOME.relativize(file).toString();
        return path.endsWith(".java") && !path.contains("/target/") && !path.startsWith("examples/src/test/");
    }

    /** Without comments and white space, in which a quote may differ. */
    private static String bare(String code) {
        return code.replaceAll("(?s)/\\*.*?\\*/|(?<!:)//[^\\n]*|\\s", "");
    }

    private static final class Source extends SimpleJavaFileObject {
        private final Excerpt block;
        private final String code;

        Source(String className, Excerpt block, String before, String after) {
            super(URI.create("manual:///" + className + ".java"), Kind.SOURCE);
            this.block = block;
            code = before + block.text() + after;
        }

        Excerpt place(long line) {
            return new Excerpt(block.file(), block.line() + (int) line - 1, "");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }
    }
}
