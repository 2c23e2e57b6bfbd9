package io.gale.check;

import io.gale.check.Use.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Gathers what one member refers to, apart from the JDK's own classes. */
final class UseCollector extends MethodVisitor {
    private static final Pattern DOTTED_NAME = Pattern.compile("[a-z]\\w*+\\.[\\w$.-]++");

    private final UnaryOperator<Use> shared;
    private final BiConsumer<List<Use>, List<String>> atEnd;
    private final Set<Use> uses = new LinkedHashSet<>();
    private final Set<String> texts = new LinkedHashSet<>();

    UseCollector(Signature declared, UnaryOperator<Use> shared, BiConsumer<List<Use>, List<String>> atEnd) {
        super(Opcodes.ASM9);
        this.shared = shared;
        this.atEnd = atEnd;
        addType(Kind.DECLARED, Type.getType(declared.descriptor()));
    }

    void addClass(Kind kind, String name) {
        addType(kind, Type.getObjectType(name));
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        addClass(opcode == Opcodes.NEW ? Kind.NEW : Kind.NAMED, type);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        addType(Kind.NAMED, Type.getType(descriptor));
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null) {
            addClass(Kind.CAUGHT, type);
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        Kind kind = switch (opcode) {
            case Opcodes.GETFIELD -> Kind.READ;
            case Opcodes.GETSTATIC -> Kind.READ_STATIC;
            case Opcodes.PUTFIELD -> Kind.WRITE;
            default -> Kind.WRITE_STATIC;
        };
        addMember(kind, owner, name, descriptor, false);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        addMember(opcode == Opcodes.INVOKESTATIC ? Kind.CALL_STATIC : Kind.CALL, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        addHandle(bootstrap);
        addType(Kind.NAMED, Type.getType(descriptor));
        for (Object argument : arguments) {
            visitLdcInsn(argument);
        }
        if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            String implemented = Type.getReturnType(descriptor).getInternalName();
            addMember(Kind.LAMBDA, implemented, name, ((Type) arguments[0]).getDescriptor(), true);
        }
    }

    @Override
    public void visitLdcInsn(Object constant) {
        if (constant instanceof String text && DOTTED_NAME.matcher(text).matches()) {
            texts.add(text);
        } else if (constant instanceof Type type) {
            addType(type.getSort() == Type.OBJECT ? Kind.LITERAL : Kind.NAMED, type);
        } else if (constant instanceof Handle handle) {
            addHandle(handle);
        } else if (constant instanceof ConstantDynamic dynamic) {
            addHandle(dynamic.getBootstrapMethod());
            for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
                visitLdcInsn(dynamic.getBootstrapMethodArgument(i));
            }
        }
    }

    @Override
    public void visitEnd() {
        atEnd.accept(List.copyOf(uses), List.copyOf(texts));
    }

    private void addHandle(Handle handle) {
        if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            addClass(Kind.NEW, handle.getOwner());
        }
        Kind kind = switch (handle.getTag()) {
            case Opcodes.H_GETFIELD -> Kind.READ;
            case Opcodes.H_GETSTATIC -> Kind.READ_STATIC;
            case Opcodes.H_PUTFIELD -> Kind.WRITE;
            case Opcodes.H_PUTSTATIC -> Kind.WRITE_STATIC;
            case Opcodes.H_INVOKESTATIC -> Kind.CALL_STATIC;
            default -> Kind.CALL;
        };
        addMember(kind, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
    }

    private void addMember(Kind kind, String owner, String name, String descriptor, boolean asInterface) {
        if (owner.startsWith("[")) {
            addClass(Kind.NAMED, owner);
        } else {
            add(new Use(kind, owner, new Signature(name, descriptor), asInterface));
        }
    }

    private void addType(Kind kind, Type type) {
        if (type.getSort() == Type.METHOD) {
            addType(kind, type.getReturnType());
            for (Type parameter : type.getArgumentTypes()) {
                addType(kind, parameter);
            }
        } else if (type.getSort() == Type.ARRAY) {
            addType(kind, type.getElementType());
        } else if (type.getSort() == Type.OBJECT) {
            add(Use.ofClass(kind, type.getInternalName()));
        }
    }

    private void add(Use use) {
        if (!use.owner().startsWith("java/")) {
            uses.add(shared.apply(use));
        }
    }
}
