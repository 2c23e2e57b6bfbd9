package io.gale.state;

import io.gale.boot.EngineLoader;

/**
 * The topology's classes, and those of the engine's tuples, which are hidden from tasks. A Kryo or a serializer of the
 * topology's own stores a tuple under the name of its very class, and has to find that again.
 */
final class EngineTuples extends ClassLoader {
    private static final String PACKAGE = "io.gale.engine.tuple.";

    EngineTuples(ClassLoader topology) {
        super(topology);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.startsWith(PACKAGE) ? EngineLoader.get().loadClass(name) : super.findClass(name);
    }
}
