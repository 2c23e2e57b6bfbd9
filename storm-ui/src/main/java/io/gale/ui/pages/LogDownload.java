package io.gale.ui.pages;

import io.gale.generated.LogChunk;
import io.gale.generated.WorkerId;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a whole log, as long as it was when it was asked for, holding one piece at a time. */
final class LogDownload {
    private static final Logger LOG = LoggerFactory.getLogger(LogDownload.class);

    static final int PIECE_BYTES = 256 * 1024;
    private static final int OVERLAP_BYTES = 4 * 1024;

    /** Whichever file has the name now. */
    interface Log {
        LogChunk read(long offset, int length);
    }

    private LogDownload() {}

    static void send(NimbusGateway nimbus, Visit visit, Context request) throws IOException {
        WorkerId worker = visit.worker();
        String file = visit.here().get("file").orElse(LogPage.CURRENT);
        Log log = (offset, length) -> nimbus.ask(leader -> leader.readWorkerLogFile(worker, file, offset, length));
        LogChunk first = log.read(0, PIECE_BYTES);
        String name = String.join("-", worker.get_topology_id(), WorkerTables.nameOf(worker), file);
        HttpServletResponse reply = request.res();
        reply.setContentType("text/plain;charset=utf-8");
        reply.setHeader("Content-Disposition", "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + '"');
        // A download that ends early is then one that the browser knows to have failed.
        reply.setContentLengthLong(first.get_file_size());
        try {
            copy(log, first, reply.getOutputStream());
        } catch (Problem | IOException e) {
            LOG.info("A download of {} broke off: {}", file, e.getMessage());
        }
    }

    /**
     * Copies a log that begins with this piece. A roll gives each name to another file, which may be as long, so every
     * piece must begin with the end of the one before.
     */
    static void copy(Log log, LogChunk first, OutputStream out) throws IOException {
        long size = first.get_file_size();
        byte[] last = first.get_data();
        out.write(last);
        for (long sent = last.length; sent < size; ) {
            int overlap = Math.min(OVERLAP_BYTES, last.length);
            LogChunk chunk = log.read(sent - overlap, (int) Math.min(PIECE_BYTES, size - sent + overlap));
            byte[] piece = chunk.get_data();
            if (chunk.get_file_size() < size
                    || piece.length <= overlap
                    || !Arrays.equals(piece, 0, overlap, last, last.length - overlap, last.length)) {
                throw new IOException("The log has rolled over.");
            }
            out.write(piece, overlap, piece.length - overlap);
            sent += piece.length - overlap;
            last = piece;
        }
    }
}
