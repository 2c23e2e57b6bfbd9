package io.gale.cli.program;

import io.gale.cli.base.Refusal;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The main method of a class on the application class path, where {@code bin/storm} has put the user's jar. */
final class UserMain {
    private final Method main;

    private UserMain(Method main) {
        this.main = main;
    }

    /** Finds the method without running any of the class's code. */
    static UserMain find(String className, Path jar) {
        try {
            Method main = Class.forName(className, false, ClassLoader.getSystemClassLoader())
                    .getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                throw new NoSuchMethodException();
            }
            main.setAccessible(true);
            return new UserMain(main);
        } catch (ClassNotFoundException e) {
            throw new Refusal(jar + " has no class " + className + ". " + JarContents.advice(jar, className));
        } catch (NoSuchMethodException e) {
            throw new Refusal(className + " has no method 'public static void main(String[])'.");
        } catch (UnsupportedClassVersionError e) {
            throw new Refusal(className + " was compiled for a Java newer than this one, "
                    + Runtime.version().feature() + ". Set JAVA_HOME to a newer one, or compile with --release "
                    + Runtime.version().feature() + ".");
        } catch (NoClassDefFoundError e) {
            throw new Refusal(className + " needs the class "
                    + String.valueOf(e.getMessage()).replace('/', '.') + ", which is in neither " + jar
                    + " nor Gale. Bundle it in the jar, or add it with --jars. " + UserFault.SEE_CHECK);
        } catch (LinkageError e) {
            throw new Refusal(className + " cannot be loaded: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("") + ". " + UserFault.SEE_CHECK);
        }
    }

    void run(List<String> args) throws UserFault {
        try {
            main.invoke(null, (Object) args.toArray(String[]::new));
        } catch (InvocationTargetException e) {
            throw explained(e.getTargetException());
        } catch (ExceptionInInitializerError | IllegalAccessException e) {
            throw explained(e);
        }
    }

    /** A name in use or an absent Nimbus is bad input, however the program wrapped it. All else keeps its trace. */
    private static UserFault explained(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
            Refusal.ofGale(cause).ifPresent(reason -> {
                throw new Refusal(reason);
            });
        }
        return new UserFault(thrown);
    }
}
