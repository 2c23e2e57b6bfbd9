package io.gale.config;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Makes instances of the classes that settings name. */
public final class Plugins {
    /** In an entry of a list of plug-ins, the key of the class's name. */
    public static final String CLASS = "class";

    private Plugins() {}

    /** Returns the classes that Gale would load for these settings, which must be valid, each with its key. */
    public static SortedMap<String, String> namedIn(Map<String, ?> conf) {
        SortedMap<String, String> named = new TreeMap<>();
        Settings settings = new Settings(conf);
        for (Setting setting : Setting.all()) {
            if (setting.effect() == Setting.Effect.USED && conf.get(setting.key()) != null) {
                classNames(setting, settings).forEach(name -> named.put(name, setting.key()));
            }
        }
        return named;
    }

    private static List<String> classNames(Setting setting, Settings settings) {
        return switch (setting.type()) {
            case CLASS, CLASSES -> settings.texts(setting.key());
            case PLUGINS ->
                settings.plugins(setting.key()).stream()
                        .map(entry -> new Settings(entry).text(CLASS))
                        .toList();
            default -> List.of();
        };
    }

    /**
     * Loads a class with the thread's context class loader and calls its constructor without arguments.
     *
     * @param key the setting that named the class, for the message
     * @throws ConfigException if that fails
     */
    public static <T> T create(String key, String className, Class<T> type) {
        String subject = "The class " + className + ", named by " + key + ", ";
        try {
            Class<?> named =
                    Class.forName(className, true, Thread.currentThread().getContextClassLoader());
            if (!type.isAssignableFrom(named)) {
                throw new ConfigException(subject + "must implement " + type.getName());
            }
            return named.asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new ConfigException(subject + "is not on the class path", e);
        } catch (InvocationTargetException e) {
            throw new ConfigException(subject + "failed in its constructor: " + e.getCause(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new ConfigException(subject + "must be public, with a public constructor without arguments", e);
        }
    }

    /** Like {@link #create}, and then prepares the instance. What that throws becomes a {@link ConfigException} too. */
    public static <T> T prepared(String key, String className, Class<T> type, Consumer<T> preparation) {
        T plugin = create(key, className, type);
        try {
            preparation.accept(plugin);
        } catch (RuntimeException | LinkageError e) {
            throw new ConfigException("The class " + className + ", named by " + key + ", failed to start: " + e, e);
        }
        return plugin;
    }
}
