package io.gale.check;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The classes that a worker would have: the JDK's and the installation's first, then those of the topology's jars. */
final class Classes {
    /** By package. Asking a loader for a file that the JDK lacks would search every module. */
    private static final Map<String, Module> JDK = ModuleLayer.boot().modules().stream()
            .flatMap(module ->
                    module.getPackages().stream().map(name -> Map.entry(name.replace('.', '/') + "/", module)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private final URLClassLoader installation;
    private final Map<String, ClassFile> bundled = new HashMap<>();
    private final ClassFileReader reader = new ClassFileReader();
    private final Map<String, Optional<ClassFile>> provided = new HashMap<>();
    private final Map<String, Ancestry> ancestries = new HashMap<>();

    /** The loader is asked only for files. */
    Classes(URLClassLoader installation, List<ClassFile> ofTheJars) {
        this.installation = installation;
        ofTheJars.stream()
                .filter(type -> provided(type.name()).isEmpty())
                .forEach(type -> bundled.put(type.name(), type));
    }

    /** Returns the classes of the jars that the installation's own do not hide. */
    List<ClassFile> allBundled() {
        return List.copyOf(bundled.values());
    }

    Optional<ClassFile> bundled(String name) {
        return Optional.ofNullable(bundled.get(name));
    }

    boolean isBundled(ClassFile type) {
        return bundled.containsKey(type.name());
    }

    Optional<ClassFile> find(String name) {
        return bundled(name).or(() -> provided(name));
    }

    Ancestry ancestry(ClassFile type) {
        return ancestries.computeIfAbsent(type.name(), unused -> trace(type));
    }

    private Optional<ClassFile> provided(String name) {
        return provided.computeIfAbsent(name, unused -> {
            try (InputStream in = open(name)) {
                return in == null ? Optional.empty() : Optional.of(reader.outline(in.readAllBytes()));
            } catch (IOException ofANewerJdk) {
                return Optional.empty();
            }
        });
    }

    private @Nullable InputStream open(String name) throws IOException {
        String file = name + ".class";
        Module jdk = JDK.get(ClassFile.packageOf(name));
        if (jdk != null) {
            return jdk.getResourceAsStream(file);
        }
        return installation.findResource(file) == null ? null : installation.getResourceAsStream(file);
    }

    private Ancestry trace(ClassFile type) {
        List<ClassFile> types = new ArrayList<>();
        // A damaged jar may have a class that extends itself.
        Set<String> named = new HashSet<>(Set.of(type.name()));
        Optional<ClassFile> next = Optional.of(type);
        while (next.isPresent()) {
            types.add(next.get());
            next = next.get().superclass().filter(named::add).flatMap(this::find);
        }
        for (int i = 0; i < types.size(); i++) {
            types.get(i).interfaces().stream()
                    .filter(named::add)
                    .forEach(name -> find(name).ifPresent(types::add));
        }
        return new Ancestry(types, types.size() == named.size());
    }
}
