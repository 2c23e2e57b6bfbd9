package io.gale.nimbus;

import io.gale.config.Settings;

/**
 * How long a leader waits for things.
 *
 * @param listedSilenceMillis for a word from a supervisor whose ZooKeeper session lives
 * @param silenceMillis for a word from any other supervisor, or from a worker that has none
 * @param launchMillis for a handover's new workers
 * @param planEveryMillis before it asks the scheduler again, though nothing has changed
 */
record Patience(long listedSilenceMillis, long silenceMillis, long launchMillis, long planEveryMillis) {
    static Patience of(Settings settings) {
        long supervisor = settings.integer("nimbus.supervisor.timeout.secs") * 1000L;
        return new Patience(
                supervisor,
                Math.min(supervisor, settings.integer("nimbus.task.timeout.secs") * 1000L),
                settings.integer("nimbus.task.launch.secs") * 1000L,
                settings.integer("nimbus.monitor.freq.secs") * 1000L);
    }
}
