package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.LogFile;
import io.gale.generated.UnavailableException;
import io.gale.generated.WorkerId;
import io.gale.ui.view.Address;
import java.util.List;
import java.util.OptionalLong;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * One of a worker's logs. The address picks a page {@code from} an offset, up {@code to} one or around the line
 * {@code at} one, or a search for {@code q}. With none of those, the page follows the end.
 */
public record LogPage(
        WorkerId worker,
        String file,
        List<LogFile> files,
        boolean follows,
        LogExcerpt excerpt,
        @Nullable LogResults results)
        implements Page {

    static final String CURRENT = "worker.log";

    private static final int PAGE_BYTES = 64 * 1024;

    static LogPage load(Control.Iface nimbus, Visit visit) throws TException {
        Address here = visit.here();
        WorkerId worker = visit.worker();
        String file = here.get("file").orElse(CURRENT);
        try {
            List<LogFile> files = nimbus.listWorkerLogs(worker);
            String text = here.get("q").orElse("");
            if (!text.isEmpty()) {
                LogResults results = LogResults.search(
                        nimbus, worker, file, text, here.number("to").orElse(-1));
                return new LogPage(worker, file, files, false, LogExcerpt.EMPTY, results);
            }
            OptionalLong from = here.number("from");
            OptionalLong at = here.number("at");
            OptionalLong to = at.isPresent() ? OptionalLong.of(at.getAsLong() + PAGE_BYTES / 2) : here.number("to");
            long offset = from.orElse(to.isPresent() ? Math.max(0, to.getAsLong() - PAGE_BYTES) : -PAGE_BYTES);
            int length = (int) (from.isEmpty() && to.isPresent() ? to.getAsLong() - offset : PAGE_BYTES);
            LogExcerpt excerpt =
                    LogExcerpt.of(nimbus.readWorkerLogFile(worker, file, offset, length), from.isPresent());
            return new LogPage(worker, file, files, from.isEmpty() && to.isEmpty(), excerpt, null);
        } catch (UnavailableException e) {
            throw TroublePage.behindNimbus(e);
        }
    }

    static Address addressOf(WorkerId worker, String file) {
        return Address.log(worker).with("file", file.equals(CURRENT) ? null : file);
    }

    /** Returns the end of another of the worker's logs. */
    public Address of(String otherFile) {
        return addressOf(worker, otherFile);
    }

    public Address tail() {
        return of(file);
    }

    public Address download() {
        return Address.about("log.txt", worker).with("file", file);
    }

    @Override
    public String template() {
        return "log";
    }
}
