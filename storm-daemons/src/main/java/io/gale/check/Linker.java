package io.gale.check;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the errors that the JVM would throw on linking a bundled class to the ones that Gale stands in for. */
final class Linker {
    /** A class, or a member of it, that is not as the code expects. */
    record Lack(String owner, Signature member, String problem) {}

    private static final String ABSENT = "Gale lacks it.";
    private static final String HIDDEN = "It is not public in Gale.";
    private static final String FINAL = "It is final in Gale.";
    private static final String AN_INTERFACE = "It is an interface in Gale, and the jar was compiled for a class.";
    private static final String A_CLASS = "It is a class in Gale, and the jar was compiled for an interface.";

    private final Classes classes;
    private final Map<String, Boolean> concerning = new HashMap<>();

    Linker(Classes classes) {
        this.classes = classes;
    }

    /** Returns what keeps a class from loading. */
    List<Lack> ofDeclaration(ClassFile user) {
        List<Lack> lacks = new ArrayList<>();
        user.supertypes().forEach(name -> lacks.addAll(ofClass(user, name, true)));
        user.superclass().flatMap(this::gales).ifPresent(parent -> {
            if (parent.isInterface() || parent.is(ACC_FINAL)) {
                lacks.add(new Lack(parent.name(), Signature.NONE, parent.isInterface() ? AN_INTERFACE : FINAL));
            }
        });
        user.interfaces().stream()
                .flatMap(name -> gales(name).stream())
                .filter(type -> !type.isInterface())
                .forEach(type -> lacks.add(new Lack(type.name(), Signature.NONE, A_CLASS)));
        galesIn(classes.ancestry(user))
                .forEach(parent -> parent.members().forEach((signature, member) -> {
                    boolean sealed =
                            signature.isMethod() && member.is(ACC_FINAL) && !member.is(ACC_STATIC | ACC_PRIVATE);
                    if (sealed && user.members().containsKey(signature) && isVisible(user, parent, member)) {
                        lacks.add(new Lack(parent.name(), signature, FINAL));
                    }
                }));
        return lacks;
    }

    /** Returns the methods that Gale may call on an instance, and that the instance lacks. */
    List<Lack> ofInstance(ClassFile user) {
        return user.is(ACC_ABSTRACT) ? List.of() : unimplemented(user, Signature.NONE);
    }

    List<Lack> ofUse(ClassFile user, Use use) {
        if (!concerning.computeIfAbsent(use.owner(), this::isOrExtendsStorms)) {
            return List.of();
        }
        boolean checksAccess = use.kind() != Use.Kind.DECLARED;
        List<Lack> ofOwner = ofClass(user, use.owner(), checksAccess);
        Optional<ClassFile> found = classes.find(use.owner());
        if (!ofOwner.isEmpty() || found.isEmpty()) {
            return ofOwner;
        }
        ClassFile owner = found.get();
        if (isGales(owner) && use.member().isMethod() && owner.isInterface() != use.asInterface()) {
            return List.of(new Lack(owner.name(), Signature.NONE, owner.isInterface() ? AN_INTERFACE : A_CLASS));
        }
        if (isGales(owner) && use.kind() == Use.Kind.NEW && owner.is(ACC_ABSTRACT)) {
            return List.of(new Lack(owner.name(), Signature.NONE, "It is abstract in Gale."));
        }
        if (use.kind() == Use.Kind.LAMBDA) {
            return unimplemented(owner, use.member());
        }
        return use.isOfMember() ? ofMember(user, owner, use).stream().toList() : List.of();
    }

    /** Few of a large jar's references pass this, so the rest cost little. */
    private boolean isOrExtendsStorms(String name) {
        return StormNames.isProvidedByStorm(name)
                || classes.bundled(name).stream()
                        .map(classes::ancestry)
                        .flatMap(this::galesIn)
                        .findAny()
                        .isPresent();
    }

    private List<Lack> ofClass(ClassFile user, String name, boolean checksAccess) {
        if (!StormNames.isProvidedByStorm(name) || classes.bundled(name).isPresent()) {
            return List.of();
        }
        Optional<ClassFile> found = classes.find(name);
        if (found.isPresent() && (!checksAccess || found.get().is(ACC_PUBLIC) || sharePackage(user, found.get()))) {
            return List.of();
        }
        return List.of(new Lack(name, Signature.NONE, found.isEmpty() ? ABSENT : HIDDEN));
    }

    private Optional<Lack> ofMember(ClassFile user, ClassFile owner, Use use) {
        Ancestry ancestry = classes.ancestry(owner);
        Optional<ClassFile> declarer = ancestry.declarerOf(use.member());
        if (declarer.isPresent()) {
            return declarer.filter(this::isGales)
                    .flatMap(type -> misfit(user, type, use).map(why -> new Lack(type.name(), use.member(), why)));
        }
        if (isGales(owner)) {
            return Optional.of(new Lack(owner.name(), use.member(), ABSENT));
        }
        // A supertype that is missing might have had it, and is reported itself if it is Storm's.
        return galesIn(ancestry)
                .filter(unused -> ancestry.isWhole() && !use.member().isConstructor())
                .findFirst()
                .map(nearest -> new Lack(nearest.name(), use.member(), ABSENT));
    }

    private Optional<String> misfit(ClassFile user, ClassFile declarer, Use use) {
        ClassFile.Member member = declarer.member(use.member()).orElseThrow();
        if (member.is(ACC_STATIC) != use.isStatic()) {
            return Optional.of(use.isStatic() ? "It is not static in Gale." : "It is static in Gale.");
        }
        if (!isVisible(user, declarer, member)) {
            return Optional.of(HIDDEN);
        }
        return use.writes() && member.is(ACC_FINAL) ? Optional.of(FINAL) : Optional.empty();
    }

    private List<Lack> unimplemented(ClassFile type, Signature supplied) {
        Ancestry ancestry = classes.ancestry(type);
        List<Lack> lacks = new ArrayList<>();
        if (ancestry.isWhole()) {
            galesIn(ancestry)
                    .forEach(parent -> parent.members().forEach((signature, member) -> {
                        if (member.is(ACC_ABSTRACT)
                                && !signature.equals(supplied)
                                && !ancestry.implementsMethod(signature)) {
                            lacks.add(new Lack(
                                    parent.name(), signature, "It is abstract in Gale, and is not implemented."));
                        }
                    }));
        }
        return lacks;
    }

    private boolean isVisible(ClassFile user, ClassFile declarer, ClassFile.Member member) {
        return member.is(ACC_PUBLIC)
                || (!member.is(ACC_PRIVATE) && sharePackage(user, declarer))
                || (member.is(ACC_PROTECTED) && classes.ancestry(user).includes(declarer.name()));
    }

    private static boolean sharePackage(ClassFile one, ClassFile other) {
        return ClassFile.packageOf(one.name()).equals(ClassFile.packageOf(other.name()));
    }

    private Optional<ClassFile> gales(String name) {
        return classes.find(name).filter(this::isGales);
    }

    private Stream<ClassFile> galesIn(Ancestry ancestry) {
        return ancestry.types().stream().filter(this::isGales);
    }

    private boolean isGales(ClassFile type) {
        return StormNames.isProvidedByStorm(type.name()) && !classes.isBundled(type);
    }
}
