package io.gale.check;

import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Opcodes;

/**
 * A class, its superclasses and then its interfaces: the order in which the JVM looks for a member.
 *
 * @param isWhole whether all of them were found
 */
record Ancestry(List<ClassFile> types, boolean isWhole) {
    private static final int NOT_INHERITED = Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE;

    boolean includes(String name) {
        return types.stream().anyMatch(type -> type.name().equals(name));
    }

    /** Returns the type whose member a reference through this class means. */
    Optional<ClassFile> declarerOf(Signature signature) {
        if (types.get(0).members().containsKey(signature)) {
            return Optional.of(types.get(0));
        }
        return types.stream()
                .filter(type -> !signature.isConstructor() && handsDown(type, signature))
                .findFirst();
    }

    /** Returns whether a call on an instance would find code to run. */
    boolean implementsMethod(Signature signature) {
        for (ClassFile type : types) {
            Optional<ClassFile.Member> method = type.member(signature).filter(member -> !member.is(NOT_INHERITED));
            if (method.isPresent() && !method.get().is(Opcodes.ACC_ABSTRACT)) {
                return true;
            }
            if (method.isPresent() && !type.isInterface()) {
                return false;
            }
        }
        return false;
    }

    private static boolean handsDown(ClassFile type, Signature signature) {
        return type.member(signature)
                .filter(member -> !(type.isInterface() && signature.isMethod() && member.is(NOT_INHERITED)))
                .isPresent();
    }
}
