package io.gale.nimbus;

import io.gale.cluster.LogRequest;
import io.gale.cluster.LogRequest.Kind;
import io.gale.generated.LogChunk;
import io.gale.generated.LogFile;
import io.gale.generated.LogMatch;
import io.gale.generated.LogMatches;
import io.gale.generated.UnavailableException;
import io.gale.generated.WorkerId;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Passes clients' questions about a worker's logs and threads to its supervisor. Thread-safe. */
final class LogDesk {
    private static final Duration READ_WAIT = Duration.ofSeconds(10);
    private static final Duration SLOW_WAIT = Duration.ofSeconds(20);
    private static final int MAX_TEXT_CHARS = 500;

    private final Leadership leadership;

    LogDesk(Leadership leadership) {
        this.leadership = leadership;
    }

    List<LogFile> list(WorkerId worker) throws TException {
        return known(ask(worker, Kind.LIST, null, 0, 0, null).files()).stream()
                .map(file -> new LogFile(file.name(), file.size(), file.modifiedMillis()))
                .toList();
    }

    LogChunk read(WorkerId worker, @Nullable String file, long offset, int length) throws TException {
        LogRequest.Answer answer = ask(worker, Kind.READ, file, offset, length, null);
        return new LogChunk(answer.data(), answer.offset(), answer.fileSize());
    }

    LogMatches search(WorkerId worker, @Nullable String file, @Nullable String text, long before) throws TException {
        if (text == null || text.isEmpty() || text.length() > MAX_TEXT_CHARS) {
            throw new UnavailableException("Search for 1 to " + MAX_TEXT_CHARS + " characters.");
        }
        LogRequest.Answer answer = ask(worker, Kind.SEARCH, file, before, 0, text);
        List<LogMatch> matches = known(answer.matches()).stream()
                .map(match -> new LogMatch(match.offset(), match.line()))
                .toList();
        return new LogMatches(matches, answer.offset());
    }

    String dumpThreads(WorkerId worker) throws TException {
        return known(ask(worker, Kind.THREADS, null, 0, 0, null).threads());
    }

    private LogRequest.Answer ask(
            WorkerId worker, Kind kind, @Nullable String file, long offset, int length, @Nullable String text)
            throws TException {
        String where = worker.get_host() + ":" + worker.get_port();
        String supervisorId = leadership.ask(Leader::supervisors).stream()
                .filter(supervisor -> supervisor.host().equals(worker.get_host())
                        && supervisor.ports().contains(worker.get_port()))
                .findAny()
                .orElseThrow(() -> new UnavailableException("No supervisor that is up has the slot " + where + "."))
                .id();
        LogRequest request = new LogRequest(
                UUID.randomUUID().toString(),
                worker.get_topology_id(),
                worker.get_port(),
                offset,
                length,
                kind,
                file,
                text);
        try {
            Duration wait = kind == Kind.SEARCH || kind == Kind.THREADS ? SLOW_WAIT : READ_WAIT;
            LogRequest.Answer answer = leadership.board().ask(supervisorId, request, wait);
            if (!answer.problem().isEmpty()) {
                throw new UnavailableException(answer.problem());
            }
            return answer;
        } catch (TimeoutException e) {
            throw new UnavailableException("The supervisor of " + where + " does not answer.");
        } catch (InterruptedException e) {
            throw Leadership.interrupted();
        }
    }

    /** A supervisor that knows no kinds of request takes each for a read. */
    private static <T> T known(@Nullable T part) throws UnavailableException {
        if (part == null) {
            throw new UnavailableException("That worker's supervisor runs an earlier release of Gale. Upgrade it.");
        }
        return part;
    }
}
