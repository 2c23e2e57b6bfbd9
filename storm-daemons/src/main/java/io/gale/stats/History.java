package io.gale.stats;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Stuck;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.StuckCall;
import io.gale.generated.TallyRecord;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.generated.ExecutorInfo;

/** What a worker remembers of one executor instance. */
final class History {
    private static final int MAX_FRAMES = 100;

    /** Some spouts block in every call. Their component's errors are not to fill up with that. */
    private static final long ALARM_GAP_NANOS = Duration.ofHours(1).toNanos();

    private final Map<StatisticsWindow, Window> windows = new EnumMap<>(Map.of(
            StatisticsWindow.TEN_SECONDS, new Window(Duration.ofSeconds(10)),
            StatisticsWindow.TEN_MINUTES, new Window(Duration.ofMinutes(10)),
            StatisticsWindow.THREE_HOURS, new Window(Duration.ofHours(3)),
            StatisticsWindow.ONE_DAY, new Window(Duration.ofDays(1))));
    private final Map<StatisticsWindow, Tally> tallies = new EnumMap<>(StatisticsWindow.class);
    private ExecutorStatistics latest;
    private long lastAlarmNanos = -2 * ALARM_GAP_NANOS;

    History(ExecutorStatistics first) {
        latest = first;
    }

    void advance(ExecutorStatistics now) {
        latest = now;
        Tally total = Tally.of(now, total());
        tallies.put(StatisticsWindow.ALL_TIME, total);
        windows.forEach((name, window) -> tallies.put(name, window.advance(total)));
    }

    int firstTask() {
        return latest.tasks().first();
    }

    Tally total() {
        return tallies.getOrDefault(StatisticsWindow.ALL_TIME, Tally.NOTHING);
    }

    boolean isIdle() {
        return !tallies.getOrDefault(StatisticsWindow.TEN_SECONDS, Tally.NOTHING)
                        .hasTuples()
                && latest.queued() == 0
                && latest.stuck().isEmpty();
    }

    /** The stuck call, if it began long enough after the last one that this returned. */
    Optional<Stuck> newlyStuck() {
        Optional<Stuck> news = latest.stuck()
                .filter(stuck -> latest.uptimeNanos() - stuck.forNanos() - lastAlarmNanos >= ALARM_GAP_NANOS);
        if (news.isPresent()) {
            lastAlarmNanos = latest.uptimeNanos();
        }
        return news;
    }

    ExecutorRecord toRecord() {
        Map<StatisticsWindow, TallyRecord> records = new EnumMap<>(StatisticsWindow.class);
        List<StatisticsWindow> shortestFirst = List.copyOf(tallies.keySet());
        for (int index = 0; index < shortestFirst.size(); index++) {
            Tally tally = tallies.getOrDefault(shortestFirst.get(index), Tally.NOTHING);
            if (index + 1 == shortestFirst.size() || !tally.equals(tallies.get(shortestFirst.get(index + 1)))) {
                records.put(shortestFirst.get(index), tally.toRecord());
            }
        }
        ExecutorInfo tasks =
                new ExecutorInfo(latest.tasks().first(), latest.tasks().last());
        ExecutorRecord record =
                new ExecutorRecord(tasks, records, latest.queued(), latest.queueLimit(), latest.pending());
        latest.stuck().ifPresent(stuck -> record.set_stuck(describe(stuck)));
        return record;
    }

    /** Reads one window of what {@link #toRecord} made. */
    static Tally read(ExecutorRecord record, StatisticsWindow window) {
        return record.get_windows().entrySet().stream()
                .filter(entry -> entry.getKey().compareTo(window) >= 0)
                .min(Map.Entry.comparingByKey())
                .map(entry -> Tally.from(entry.getValue()))
                .orElse(Tally.NOTHING);
    }

    private static StuckCall describe(Stuck stuck) {
        List<String> frames = stuck.stack().stream()
                .limit(MAX_FRAMES)
                .map(StackTraceElement::toString)
                .toList();
        return new StuckCall(stuck.task(), stuck.forNanos() / 1e9, frames);
    }
}
