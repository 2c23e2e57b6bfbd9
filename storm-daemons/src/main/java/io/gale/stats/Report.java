package io.gale.stats;

import io.gale.format.NewerFormatException;
import io.gale.generated.CountRow;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.StreamTally;
import io.gale.generated.TallyRecord;
import io.gale.generated.WorkerRecord;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.thrift.protocol.TCompactProtocol;

/**
 * All that one worker knows, so that any one report makes up for those that were lost. A short header, then a deflated
 * {@link WorkerRecord}: Nimbus reads the header of each, and the rest only when somebody asks.
 *
 * @param worker a random number that stands for one run of one worker
 * @param sequence grows with each of its reports
 * @param last whether the worker has stopped
 */
record Report(long worker, long sequence, boolean last, ByteBuffer body) {
    private static final byte FORMAT = 1;
    private static final int HEADER_BYTES = 2 + 2 * Long.BYTES;
    private static final int MAX_INFLATED_BYTES = 64 << 20;
    /** More than the {@link Buckets} that a long can fall in. */
    private static final int MAX_ROW_END = 256;

    static byte[] write(long worker, long sequence, boolean last, WorkerRecord record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (DataOutputStream header = new DataOutputStream(bytes);
                DeflaterOutputStream body = new DeflaterOutputStream(bytes, deflater)) {
            header.writeByte(FORMAT);
            header.writeLong(worker);
            header.writeLong(sequence);
            header.writeBoolean(last);
            body.write(new TSerializer(new TCompactProtocol.Factory()).serialize(record));
        } catch (IOException | TException e) {
            throw new IllegalStateException("Cannot write statistics to memory", e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    /** Looks at the first byte, if there is one. The buffer's position stays. */
    static void requireKnownFormat(String subject, ByteBuffer bytes) throws NewerFormatException {
        if (bytes.hasRemaining() && bytes.get(bytes.position()) > FORMAT) {
            throw new NewerFormatException(subject, bytes.get(bytes.position()), FORMAT);
        }
    }

    /** Reads the header, and copies the rest. The buffer's position stays. */
    static Report read(ByteBuffer bytes) throws IOException {
        ByteBuffer in = bytes.slice();
        requireKnownFormat("A worker's report", in);
        if (in.remaining() < HEADER_BYTES || in.get() != FORMAT) {
            throw new IOException("These are not statistics of format " + FORMAT);
        }
        return new Report(
                in.getLong(),
                in.getLong(),
                in.get() != 0,
                ByteBuffer.allocate(in.remaining()).put(in).flip());
    }

    @SuppressWarnings("ByteBufferBackingArray") // read() made the buffer, to fit
    WorkerRecord open() throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(body.array()))) {
            WorkerRecord record = new WorkerRecord();
            new TDeserializer(new TCompactProtocol.Factory()).deserialize(record, in.readNBytes(MAX_INFLATED_BYTES));
            if (!isSound(record)) {
                throw new IOException("The statistics name rows or tasks that cannot be");
            }
            return record;
        } catch (TException e) {
            throw new IOException("The statistics are damaged", e);
        }
    }

    /** Rows are added up in arrays that span them, so where one starts decides how much is allocated. */
    private static boolean isSound(WorkerRecord record) {
        Stream<TallyRecord> tallies = Stream.concat(
                record.get_retired().values().stream(),
                record.get_executors().stream().flatMap(executor -> executor.get_windows().values().stream()));
        return record.get_executors().stream()
                        .map(ExecutorRecord::get_tasks)
                        .allMatch(tasks -> tasks.get_task_start() <= tasks.get_task_end())
                && tallies.flatMap(Report::rows)
                        .allMatch(
                                row -> row.get_start() >= 0 && row.get_start() <= MAX_ROW_END - row.get_counts_size());
    }

    private static Stream<CountRow> rows(TallyRecord tally) {
        return Stream.concat(
                Stream.of(tally.get_times(), tally.get_execute(), tally.get_process(), tally.get_complete()),
                tally.get_streams().stream().map(StreamTally::get_counts));
    }
}
