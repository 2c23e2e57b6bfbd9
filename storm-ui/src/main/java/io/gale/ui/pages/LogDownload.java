package io.gale.ui.pages;

import io.gale.generated.LogChunk;
import io.gale.generated.WorkerId;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a whole log, as long as it was when it was asked for, holding one piece at a time. */
final class LogDownload {
    private static final Logger LOG = LoggerFactory.getLogger(LogDownload.class);

    private static final int PIECE_BYTES = 256 * 1024;

    private LogDownload() {}

    static void send(NimbusGateway nimbus, Visit visit, Context request) throws IOException {
        WorkerId worker = visit.worker();
        String file = visit.here().get("file").orElse(LogPage.CURRENT);
        LogChunk first = nimbus.ask(leader -> leader.readWorkerLogFile(worker, file, 0, PIECE_BYTES));
        long size = first.get_file_size();
        String name = String.join("-", worker.get_topology_id(), WorkerTables.nameOf(worker), file);
        HttpServletResponse reply = request.res();
        reply.setContentType("text/plain;charset=utf-8");
        reply.setHeader("Content-Disposition", "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + '"');
        // A download that ends early is then one that the browser knows to have failed.
        reply.setContentLengthLong(size);
        OutputStream out = reply.getOutputStream();
        try {
            out.write(first.get_data());
            for (long sent = first.get_data().length; sent < size; ) {
                byte[] piece = read(nimbus, worker, file, sent, size);
                out.write(piece);
                sent += piece.length;
            }
        } catch (Problem | IOException e) {
            LOG.info("A download of {} broke off: {}", file, e.getMessage());
        }
    }

    private static byte[] read(NimbusGateway nimbus, WorkerId worker, String file, long offset, long size)
            throws IOException {
        int length = (int) Math.min(PIECE_BYTES, size - offset);
        LogChunk chunk = nimbus.ask(leader -> leader.readWorkerLogFile(worker, file, offset, length));
        if (chunk.get_file_size() < size) {
            throw new IOException("The log has rolled over.");
        }
        return chunk.get_data();
    }
}
