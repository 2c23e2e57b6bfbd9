package io.gale.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * What a check needs of one class. Names are the JVM's, with slashes.
 *
 * @param release the oldest Java that loads it
 */
record ClassFile(
        String name,
        int release,
        int access,
        Optional<String> superclass,
        List<String> interfaces,
        Map<Signature, Member> members) {

    /**
     * A field or method.
     *
     * @param texts those of its constants that could name a class or a setting
     */
    record Member(int access, List<Use> uses, List<String> texts) {
        boolean is(int anyOf) {
            return (access & anyOf) != 0;
        }
    }

    static String dotted(String name) {
        return name.replace('/', '.');
    }

    static String slashed(String name) {
        return name.replace('.', '/');
    }

    /** Returns the package with its last slash, or nothing for the default one. */
    static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    boolean is(int anyOf) {
        return (access & anyOf) != 0;
    }

    boolean isInterface() {
        return is(Opcodes.ACC_INTERFACE);
    }

    boolean hasMain() {
        return member(Signature.MAIN)
                .filter(main -> main.is(Opcodes.ACC_STATIC))
                .isPresent();
    }

    Optional<Member> member(Signature signature) {
        return Optional.ofNullable(members.get(signature));
    }

    Stream<String> supertypes() {
        return Stream.concat(superclass.stream(), interfaces.stream());
    }

    /** Returns every class that this one names, with repeats. */
    Stream<String> mentions() {
        Stream<Use> uses = members.values().stream().flatMap(member -> member.uses().stream());
        return Stream.concat(supertypes(), uses.map(Use::owner));
    }
}
