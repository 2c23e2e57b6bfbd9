package io.gale.check;

import io.gale.boot.Installation;
import io.gale.check.Finding.Kind;
import io.gale.cluster.Folders;
import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.config.SettingsYaml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One run of {@code storm check}. */
public final class Check {
    private static final String STORM_YAML = "storm.yaml";

    private final List<Finding> findings = new ArrayList<>();
    private final List<SettingsCheck> settings = new ArrayList<>();

    private Check() {}

    /**
     * Returns all that there is to say, in the order in which to show it.
     *
     * @param jars a topology's jar and those that go with it; may be empty
     * @param main the one class whose needs count, if not all of the jar's own
     * @throws IOException if a jar cannot be read at all, or lacks that class
     */
    public static List<Finding> run(List<Path> jars, Optional<String> main, Optional<Path> stormYaml)
            throws IOException {
        Check check = new Check();
        Bundle bundle = Bundle.read(jars);
        stormYaml.ifPresent(file -> check.read(file.toString(), () -> ConfigFiles.read(file))
                .ifPresent(read -> check.findings.addAll(read.wantOfKey(file))));
        Optional.ofNullable(bundle.wiring().get(STORM_YAML)).ifPresent(check::readBundled);
        try (URLClassLoader api = filesOf(Installation.current().apiClassPath())) {
            if (!jars.isEmpty()) {
                check.classes(bundle, api, main.map(ClassFile::slashed));
            }
        }
        check.settings.forEach(
                file -> check.findings.addAll(file.findings(bundle.classes().keySet())));
        check.findings.sort(Comparator.comparing(Finding::kind)
                .thenComparing(Finding::subject)
                .thenComparing(Finding::problem));
        return List.copyOf(check.findings);
    }

    private void classes(Bundle bundle, URLClassLoader api, Optional<String> main) throws IOException {
        if (main.isPresent() && !bundle.classes().containsKey(main.get())) {
            throw new IOException("The jar has no class " + ClassFile.dotted(main.get())
                    + " that can be read. Give its full name, with its package.");
        }
        Set<String> named = new HashSet<>();
        settings.forEach(file -> named.addAll(file.classes()));
        findings.addAll(new JarCheck(bundle, api, main, named).findings());
    }

    private void readBundled(byte[] file) {
        String source = "the jar's " + STORM_YAML;
        read(source, () -> SettingsYaml.parse(new ByteArrayInputStream(file), source));
        findings.add(Finding.note(
                Kind.JAR,
                STORM_YAML,
                "The jar has one, which is read only where the conf folder has none.",
                "Pass its settings to submitTopology, or with -c."));
    }

    private Optional<SettingsCheck> read(String source, Supplier<Map<String, Object>> file) {
        try {
            SettingsCheck read = new SettingsCheck(source, file.get());
            settings.add(read);
            return Optional.of(read);
        } catch (ConfigException e) {
            findings.add(Finding.obstacle(Kind.SETTING, source, String.valueOf(e.getMessage()), ""));
            return Optional.empty();
        }
    }

    private static URLClassLoader filesOf(List<String> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            List<Path> files = entry.endsWith("*")
                    ? Folders.list(Path.of(entry.substring(0, entry.length() - 1)))
                    : List.of(Path.of(entry));
            for (Path file : files) {
                urls.add(file.toUri().toURL());
            }
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
