package io.gale.engine.graph;

import java.util.Arrays;
import java.util.List;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.JavaObject;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.utils.Utils;

/** Makes the objects that a topology names, with the thread's context class loader. */
public final class UserObjects {
    private UserObjects() {}

    /** A new instance of a spout or bolt. */
    public static <T> T component(ComponentObject object, Class<T> type) {
        return switch (object.getSetField()) {
            case SERIALIZED_JAVA -> Utils.javaDeserialize(object.get_serialized_java(), type);
            case JAVA_OBJECT -> construct(object.get_java_object(), type);
            case SHELL ->
                type.cast(
                        type == ISpout.class ? new ShellSpout(object.get_shell()) : new ShellBolt(object.get_shell()));
        };
    }

    /** Calls the constructor of a class that takes no arguments. */
    public static <T> T construct(String className, Class<T> type) {
        return construct(new JavaObject(className, List.of()), type);
    }

    /** Calls the constructor that takes the given arguments, in their boxed types. */
    public static <T> T construct(JavaObject object, Class<T> type) {
        Object[] arguments = object.get_args_list().stream()
                .map(argument -> argument.is_set_binary_arg() ? argument.get_binary_arg() : argument.getFieldValue())
                .toArray();
        Class<?>[] types = Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new);
        try {
            return Class.forName(
                            object.get_full_class_name(),
                            true,
                            Thread.currentThread().getContextClassLoader())
                    .asSubclass(type)
                    .getConstructor(types)
                    .newInstance(arguments);
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new IllegalArgumentException(
                    "Cannot make " + object.get_full_class_name() + " as a " + type.getSimpleName() + ": " + e, e);
        }
    }
}
