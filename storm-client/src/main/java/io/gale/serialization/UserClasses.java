package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractQueue;
import java.util.AbstractSequentialList;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides how a class from outside the JDK is carried, and finds those whose fields do not tell the whole story. */
final class UserClasses {
    /** Superclasses whose fields, if any, are caches. */
    private static final Set<Class<?>> SKELETONS = Set.of(
            AbstractCollection.class,
            AbstractList.class,
            AbstractSequentialList.class,
            AbstractSet.class,
            AbstractQueue.class,
            AbstractMap.class);

    /** Contents are copied out and in through these, so an override would act on them a second time. */
    private static final Set<String> COPYING_METHODS =
            Set.of("add", "addAll", "offer", "addLast", "put", "clear", "entrySet", "iterator", "toArray");

    private static final Set<String> SERIAL_METHODS =
            Set.of("writeObject", "readObject", "writeReplace", "writeExternal");

    private UserClasses() {}

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    static Serializer<?> serializerOf(Kryo kryo, Class<?> type) {
        if (type.isInterface()) {
            return Refusal.of(type, "it is an interface");
        }
        if (type.isRecord()) {
            return new RecordSerializer(type);
        }
        Class<?> base =
                lineage(type).reduce((child, parent) -> parent).orElseThrow().getSuperclass();
        Optional<Serializer<?>> container = Containers.serializerOf(base);
        if (container.isPresent() && type.getSuperclass() == base && isOnlyAnInitializer(type)) {
            return container.get();
        }
        if (instanceFields(type).anyMatch(Field::isSynthetic)) {
            return new Refusal(
                    type.getName(),
                    "it is an inner class, and holds on to what surrounds it",
                    "Make it a static or top-level class");
        }
        if (hasSerialFormOfItsOwn(type)) {
            return Refusal.of(type, "it has a serial form of its own, for state that its fields do not carry");
        }
        if (container.isPresent()) {
            return containerSubclass(type, base);
        }
        if (SKELETONS.contains(base)) {
            return resolving(type, new SubclassSerializer(type, false));
        }
        if (base != Object.class && base != Number.class) {
            return Refusal.of(type, "the JDK hides the state of its superclass " + base.getName());
        }
        return resolving(type, new FieldSerializer<>(kryo, type));
    }

    /** The instance fields of a class and of its superclasses outside the JDK. */
    static Stream<Field> instanceFields(Class<?> type) {
        return lineage(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()));
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, owner -> !isJdk(owner), Class::getSuperclass);
    }

    private static Stream<Method> methods(Class<?> type) {
        return lineage(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                .filter(method -> !Modifier.isStatic(method.getModifiers()));
    }

    /** Whether this is the idiom of double braces, whose class adds nothing to its contents. */
    private static boolean isOnlyAnInitializer(Class<?> type) {
        return type.isAnonymousClass()
                && methods(type).allMatch(Method::isSynthetic)
                && instanceFields(type).allMatch(Field::isSynthetic);
    }

    private static boolean hasSerialFormOfItsOwn(Class<?> type) {
        boolean custom = Serializable.class.isAssignableFrom(type)
                && methods(type).anyMatch(method -> SERIAL_METHODS.contains(method.getName()));
        return custom
                && (instanceFields(type).findAny().isEmpty()
                        || instanceFields(type).anyMatch(field -> Modifier.isTransient(field.getModifiers())));
    }

    private static Serializer<?> containerSubclass(Class<?> type, Class<?> base) {
        if (Arrays.stream(type.getDeclaredConstructors())
                .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
            return Refusal.of(type, "it extends " + base.getName() + " and has no constructor without arguments");
        }
        if (methods(type).anyMatch(method -> COPYING_METHODS.contains(method.getName()) && overrides(method, base))) {
            return Refusal.of(type, "it changes how contents enter or leave its " + base.getName());
        }
        return resolving(type, new SubclassSerializer(type, true));
    }

    private static boolean overrides(Method method, Class<?> base) {
        return Arrays.stream(base.getMethods())
                .anyMatch(inherited -> inherited.getName().equals(method.getName())
                        && Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes()));
    }

    /** Honours {@code readResolve}, by which a class keeps its singletons single or rebuilds what is transient. */
    private static Serializer<?> resolving(Class<?> type, Serializer<Object> fields) {
        Method readResolve = methods(type)
                .filter(method -> method.getName().equals("readResolve") && method.getParameterCount() == 0)
                .filter(method -> method.getDeclaringClass() == type || !Modifier.isPrivate(method.getModifiers()))
                .findFirst()
                .orElse(null);
        if (readResolve == null || !Serializable.class.isAssignableFrom(type)) {
            return fields;
        }
        readResolve.setAccessible(true);
        return new Serializer<Object>() {
            @Override
            public void write(Kryo kryo, Output output, Object value) {
                fields.write(kryo, output, value);
            }

            @Override
            public Object read(Kryo kryo, Input input, Class<?> written) {
                try {
                    return readResolve.invoke(fields.read(kryo, input, written));
                } catch (ReflectiveOperationException e) {
                    throw new KryoException("The readResolve of " + written.getName() + " failed", e);
                }
            }
        };
    }
}
