package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.LogMatch;
import io.gale.generated.LogMatches;
import io.gale.generated.UnavailableException;
import io.gale.generated.WorkerId;
import io.gale.ui.view.Address;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.thrift.TException;

/**
 * What one stretch of a search found in one log.
 *
 * @param hits newest first
 * @param searchedFrom where the search stopped; 0 if it reached the start
 * @param problem why the log cannot be searched, or empty
 */
public record LogResults(WorkerId worker, Address log, List<Hit> hits, long searchedFrom, String problem) {
    /** A line, cut where the match begins and ends. */
    public record Hit(Address inContext, String before, String match, String after) {}

    static LogResults search(Control.Iface nimbus, WorkerId worker, String file, String text, long before)
            throws TException {
        Address log = LogPage.addressOf(worker, file);
        try {
            LogMatches found = nimbus.searchWorkerLog(worker, file, text, before);
            Pattern wanted = Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
            List<Hit> hits = found.get_matches().stream()
                    .map(match -> hit(log, match, wanted))
                    .toList();
            return new LogResults(worker, log, hits, found.get_searched_from(), "");
        } catch (UnavailableException e) {
            return new LogResults(worker, log, List.of(), 0, e.get_msg());
        }
    }

    private static Hit hit(Address log, LogMatch match, Pattern wanted) {
        Address inContext = log.with("at", match.get_offset());
        String line = match.get_line();
        Matcher place = wanted.matcher(line);
        return place.find()
                ? new Hit(inContext, line.substring(0, place.start()), place.group(), line.substring(place.end()))
                : new Hit(inContext, line, "", "");
    }
}
