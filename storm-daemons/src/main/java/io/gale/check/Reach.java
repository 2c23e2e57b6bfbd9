package io.gale.check;

import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * The bundled code that can run, given where it starts. This is rapid type analysis: an instance method counts once
 * its class can have an instance, and some code that counts, or Gale or the JDK, can call a method of that signature.
 */
final class Reach {
    private static final Set<String> SERIALIZATION_HOOKS =
            Set.of("readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace");

    private record Site(String owner, Signature member) {}

    private final Classes classes;
    private final Set<String> loaded = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<Site> reached = new HashSet<>();
    private final Set<Signature> called = new HashSet<>();
    private final Map<Signature, List<ClassFile>> awaitingACall = new HashMap<>();

    /** In place of recursion, which a large jar would take too deep. */
    private final Queue<Runnable> steps = new ArrayDeque<>();

    /**
     * Follows the code.
     *
     * @param roots classes of which everything counts
     * @param named classes that files name, which reflection may construct
     */
    Reach(Classes classes, List<ClassFile> roots, Set<String> named) {
        this.classes = classes;
        for (ClassFile root : roots) {
            instantiate(root);
            root.members().keySet().forEach(member -> reach(root, member));
        }
        named.forEach(this::constructByReflection);
        while (!steps.isEmpty()) {
            steps.remove().run();
        }
    }

    /** Also answers for a class that is missing or cannot be read. */
    boolean loads(String name) {
        return loaded.contains(name);
    }

    boolean instantiates(ClassFile type) {
        return instantiated.contains(type.name());
    }

    boolean resolves(ClassFile type, Signature member, Use use) {
        return reached.contains(new Site(type.name(), member)) || (loads(type.name()) && comesWithClass(type, use));
    }

    private boolean comesWithClass(ClassFile type, Use use) {
        return use.kind() == Use.Kind.CAUGHT
                || (use.kind() == Use.Kind.DECLARED && classes.ancestry(type).includes("java/io/Serializable"));
    }

    private void load(String name) {
        if (loaded.add(name)) {
            classes.bundled(name).ifPresent(type -> steps.add(() -> link(type)));
        }
    }

    private void link(ClassFile type) {
        type.supertypes().forEach(this::load);
        reach(type, Signature.STATIC_INITIALIZER);
        type.members().values().stream()
                .flatMap(member -> member.uses().stream())
                .filter(use -> comesWithClass(type, use))
                .forEach(use -> load(use.owner()));
    }

    private void reach(ClassFile type, Signature signature) {
        if (classes.isBundled(type) && reached.add(new Site(type.name(), signature))) {
            type.member(signature)
                    .ifPresent(member -> steps.add(() -> {
                        member.uses().forEach(use -> follow(type, use));
                        member.texts().forEach(text -> constructByReflection(ClassFile.slashed(text)));
                    }));
        }
    }

    private void follow(ClassFile user, Use use) {
        load(use.owner());
        if (use.kind() == Use.Kind.CALL && called.add(use.member())) {
            awaitingACall.getOrDefault(use.member(), List.of()).forEach(type -> reach(type, use.member()));
        }
        classes.bundled(use.owner()).ifPresent(owner -> {
            if (use.isOfMember()) {
                classes.ancestry(owner).declarerOf(use.member()).ifPresent(type -> reach(type, use.member()));
            } else if (use.kind() == Use.Kind.NEW || use.kind() == Use.Kind.LAMBDA) {
                instantiate(owner);
            } else if (use.kind() == Use.Kind.LITERAL && !owner.name().equals(user.name())) {
                // A class names itself only to get its logger.
                constructByReflection(owner.name());
            }
        });
    }

    private void constructByReflection(String name) {
        classes.bundled(name).ifPresent(type -> {
            instantiate(type);
            type.members().keySet().stream().filter(Signature::isConstructor).forEach(made -> reach(type, made));
        });
    }

    private void instantiate(ClassFile type) {
        load(type.name());
        if (!instantiated.add(type.name())) {
            return;
        }
        Ancestry ancestry = classes.ancestry(type);
        ancestry.types().stream()
                .filter(classes::isBundled)
                .forEach(part -> part.members().forEach((signature, member) -> {
                    if (signature.isMethod() && !signature.isConstructor() && !member.is(ACC_STATIC)) {
                        offer(part, signature, ancestry);
                    }
                }));
    }

    private void offer(ClassFile declarer, Signature method, Ancestry ofInstance) {
        boolean calledFromOutside = !ofInstance.isWhole()
                || SERIALIZATION_HOOKS.contains(method.name())
                || ofInstance.types().stream()
                        .anyMatch(type -> type.members().containsKey(method) && !classes.isBundled(type));
        if (calledFromOutside || called.contains(method)) {
            reach(declarer, method);
        } else {
            awaitingACall.computeIfAbsent(method, unused -> new ArrayList<>()).add(declarer);
        }
    }
}
