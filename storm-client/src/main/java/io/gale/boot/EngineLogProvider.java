package io.gale.boot;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Connects the SLF4J that topologies see to the Logback behind the {@link EngineLoader}.
 *
 * <p>It is chosen by a system property and not registered as a service. So it wins over any provider that a topology
 * bundles, and stays out of a program that Gale did not launch, such as a user's own tests.
 */
public final class EngineLogProvider implements SLF4JServiceProvider {
    private final SLF4JServiceProvider logback;

    public EngineLogProvider() throws ReflectiveOperationException {
        logback = Class.forName("io.gale.logging.LogbackProvider", true, EngineLoader.get())
                .asSubclass(SLF4JServiceProvider.class)
                .getConstructor()
                .newInstance();
    }

    /** Has an effect only before the first logger is made. */
    static void select() {
        System.setProperty("slf4j.provider", EngineLogProvider.class.getName());
        // Or SLF4J would announce the choice on the standard error of every command.
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    @Override
    public void initialize() {
        logback.initialize();
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return logback.getLoggerFactory();
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return logback.getMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return logback.getMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return logback.getRequestedApiVersion();
    }
}
