package io.gale.boot;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Runs a main class of the engine: {@code java io.gale.boot.Launcher <class> [argument...]}.
 *
 * <p>The thread's context class loader remains the application's, for user code and the threads that it starts.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws Throwable {
        EngineLogProvider.select();
        try {
            Class.forName(args[0], true, EngineLoader.get())
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
