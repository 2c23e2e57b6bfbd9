package io.gale.check;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** What tells one field or method of a class from the others. */
record Signature(String name, String descriptor) {
    static final Signature NONE = new Signature("", "");
    static final Signature MAIN = new Signature("main", "([Ljava/lang/String;)V");
    static final Signature STATIC_INITIALIZER = new Signature("<clinit>", "()V");
    private static final String TYPE = "\\[*+(?:[BCDFIJSZ]|L[^;]++;)";
    private static final Pattern DESCRIPTOR = Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")|" + TYPE);

    boolean isWellFormed() {
        return equals(NONE) || DESCRIPTOR.matcher(descriptor).matches();
    }

    boolean isMethod() {
        return descriptor.startsWith("(");
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    /** Returns, say, {@code a.B.get(Map, int): String}. */
    String describeIn(String owner) {
        String type = ClassFile.dotted(owner);
        if (!isMethod()) {
            return type + "." + name + ": " + simpleName(Type.getType(descriptor));
        }
        String parameters = Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(Signature::simpleName)
                .collect(Collectors.joining(", ", "(", ")"));
        return isConstructor()
                ? type + parameters
                : type + "." + name + parameters + ": " + simpleName(Type.getReturnType(descriptor));
    }

    private static String simpleName(Type type) {
        return type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1);
    }
}
