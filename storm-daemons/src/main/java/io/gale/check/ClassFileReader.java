package io.gale.check;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Turns bytes into {@link ClassFile}s. For one thread. */
final class ClassFileReader {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_AT = 6;
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

    /** A large jar makes the same references millions of times, and keeps one of each. */
    private final Map<Use, Use> known = new HashMap<>();

    /** Reads a class with all that its code refers to. */
    ClassFile whole(byte[] bytes) throws IOException {
        return read(bytes, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    /** Reads a class's declarations alone. */
    ClassFile outline(byte[] bytes) throws IOException {
        return read(bytes, ClassReader.SKIP_CODE);
    }

    private ClassFile read(byte[] bytes, int options) throws IOException {
        try {
            ClassReader reader = new ClassReader(bytes);
            if (reader.readInt(0) != MAGIC) {
                throw new IOException("It is not a class file");
            }
            Members members = new Members();
            reader.accept(members, options);
            return new ClassFile(
                    reader.getClassName().intern(),
                    reader.readUnsignedShort(MAJOR_VERSION_AT) - MAJOR_VERSION_OF_JAVA_0,
                    reader.getAccess(),
                    Optional.ofNullable(reader.getSuperName()),
                    List.of(reader.getInterfaces()),
                    members.found);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // ASM believes the lengths and offsets in a file, so damage can surface as any of these.
            throw new IOException("It is damaged, or for a Java that Gale does not know yet", e);
        }
    }

    private static Use checked(Use use) {
        if (!use.member().isWellFormed()) {
            throw new IllegalArgumentException("Not a descriptor");
        }
        return use;
    }

    private final class Members extends ClassVisitor {
        private final Map<Signature, ClassFile.Member> found = new LinkedHashMap<>();

        Members() {
            super(Opcodes.ASM9);
        }

        @Override
        public @Nullable FieldVisitor visitField(
                int access, String name, String descriptor, @Nullable String generic, @Nullable Object value) {
            collector(access, new Signature(name, descriptor)).visitEnd();
            return null;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String generic, String @Nullable [] thrown) {
            UseCollector collector = collector(access, new Signature(name, descriptor));
            for (String exception : thrown == null ? new String[0] : thrown) {
                collector.addClass(Use.Kind.DECLARED, exception);
            }
            return collector;
        }

        private UseCollector collector(int access, Signature signature) {
            return new UseCollector(
                    signature,
                    use -> known.computeIfAbsent(use, ClassFileReader::checked),
                    (uses, texts) -> found.put(signature, new ClassFile.Member(access, uses, texts)));
        }
    }
}
