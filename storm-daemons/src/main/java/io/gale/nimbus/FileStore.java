package io.gale.nimbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.Draft;
import io.gale.cluster.FileSource;
import io.gale.cluster.Folders;
import io.gale.cluster.Records;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.format.NewerFormatException;
import io.gale.security.PrivateFiles;
import io.gale.text.Json;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files that topologies, blobs and states are made of, each under its digest. Thread-safe. */
final class FileStore implements FileSource, Definition.Source {
    private static final Logger LOG = LoggerFactory.getLogger(FileStore.class);

    private static final int CHUNK_BYTES = 512 * 1024;

    private static final Duration INSPECT_EVERY = Duration.ofHours(6);

    private final Path folder;
    private final Map<StoredFile, Definition> definitions = new ConcurrentHashMap<>();

    /** By digest: when each file was last known to be whole. Serving one clears that, since its reader may find otherwise. */
    private final Map<String, Long> wholeAtNanos = new ConcurrentHashMap<>();

    /** These count as missing, so that another Nimbus's copy takes their place. Until then they stay, for a person. */
    private final Set<StoredFile> damaged = ConcurrentHashMap.newKeySet();

    /** The files of writes that are under way, once for each. Guarded by this. */
    private final List<StoredFile> pinned = new ArrayList<>();

    FileStore(Path folder) throws IOException {
        this.folder = PrivateFiles.createFolder(folder);
        Draft.removeAllIn(folder);
    }

    boolean has(StoredFile file) {
        File path = pathOf(file).toFile();
        return path.isFile() && path.length() == file.size() && !damaged.contains(file);
    }

    /** Compares a file with its digest. */
    void inspect(StoredFile file) {
        if (!has(file)) {
            return;
        }
        try {
            if (file.isAt(pathOf(file))) {
                noteWhole(file);
            } else {
                noteDamaged(file, "its digest differs");
            }
        } catch (NoSuchFileException | ClosedByInterruptException sweptOrClosing) {
            // That says nothing of the file.
        } catch (IOException e) {
            noteDamaged(file, e.toString());
        }
    }

    /** Does so if it has been served since the last time, or that was long ago. */
    void inspectIfDue(StoredFile file) {
        Long wholeAt = wholeAtNanos.get(file.sha256());
        if (wholeAt == null || System.nanoTime() - wholeAt > INSPECT_EVERY.toNanos()) {
            inspect(file);
        }
    }

    synchronized List<StoredFile> pinned() {
        return List.copyOf(pinned);
    }

    /** Keeps files from {@link #sweep} until they are unpinned. */
    synchronized void pin(List<StoredFile> files) {
        pinned.addAll(files);
    }

    synchronized void unpin(List<StoredFile> files) {
        files.forEach(pinned::remove);
    }

    void write(byte[] content) throws IOException {
        try (Draft draft = Draft.in(folder)) {
            draft.append(ByteBuffer.wrap(content));
            StoredFile file = draft.finish();
            draft.moveTo(pathOf(file));
            noteWhole(file);
        } catch (IOException e) {
            throw logged(e);
        }
    }

    /** Takes in a finished upload, which stays where it is too. */
    void link(StoredFile file, Path upload) throws IOException {
        Path link = folder.resolve(UUID.randomUUID() + Draft.SUFFIX);
        try {
            Files.move(Files.createLink(link, upload), pathOf(file), StandardCopyOption.ATOMIC_MOVE);
            Folders.sync(folder);
        } catch (IOException e) {
            throw logged(e);
        } finally {
            // Renaming one link of a file to another leaves both.
            Files.deleteIfExists(link);
        }
        noteWhole(file);
    }

    /** Gets a file unless it is here. Either way it counts as new. */
    void copyFrom(FileSource source, StoredFile file) throws IOException {
        if (has(file)) {
            Files.setLastModifiedTime(pathOf(file), FileTime.from(Instant.now()));
        } else {
            source.fetch(file, pathOf(file));
            noteWhole(file);
        }
    }

    /** Removes the files that are not needed, not pinned, and at least this old. */
    synchronized void sweep(Collection<StoredFile> needed, Duration age) {
        Set<StoredFile> kept = new HashSet<>(needed);
        kept.addAll(pinned);
        definitions.keySet().retainAll(kept);
        damaged.removeIf(file -> !Files.exists(pathOf(file)));
        wholeAtNanos.keySet().retainAll(kept.stream().map(StoredFile::sha256).collect(Collectors.toSet()));
        Set<Path> paths = kept.stream().map(this::pathOf).collect(Collectors.toSet());
        long cutoff = age.isZero() ? Long.MAX_VALUE : System.currentTimeMillis() - age.toMillis();
        try {
            for (Path file : Folders.list(folder)) {
                if (!paths.contains(file)
                        && !Draft.isDraft(file)
                        && file.toFile().lastModified() < cutoff) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove old files from {}: {}", folder, e.toString());
        }
    }

    @Override
    public ByteBuffer read(String sha256, long offset) throws IOException {
        wholeAtNanos.remove(sha256);
        try (FileChannel file = FileChannel.open(pathOf(new StoredFile(sha256, 0)))) {
            ByteBuffer chunk = ByteBuffer.allocate((int) Math.max(0, Math.min(CHUNK_BYTES, file.size() - offset)));
            file.read(chunk, offset);
            return chunk.flip();
        } catch (NoSuchFileException | IllegalArgumentException e) {
            throw new IOException("Nimbus does not have the file " + sha256, e);
        }
    }

    @Override
    public Optional<Definition> of(Submission submission) {
        if (!submission.files().stream().allMatch(this::has)) {
            return Optional.empty();
        }
        // The settings hold the topology's id, so their digest is this topology's alone.
        return Optional.ofNullable(definitions.computeIfAbsent(submission.conf(), unused -> load(submission)));
    }

    /** Returns the record that a file holds, or nothing if that is missing or cannot be read. */
    <R extends Record> Optional<R> readRecord(StoredFile file, Class<R> type) throws NewerFormatException {
        try {
            return has(file)
                    ? Optional.of(Records.read(new String(verified(file), UTF_8), type, "The file " + pathOf(file)))
                    : Optional.empty();
        } catch (NewerFormatException e) {
            throw e;
        } catch (IOException e) {
            LOG.error("Cannot read {}: {}", pathOf(file), e.getMessage());
            return Optional.empty();
        }
    }

    private @Nullable Definition load(Submission submission) {
        try {
            StormTopology topology = new StormTopology();
            new TDeserializer().deserialize(topology, verified(submission.topology()));
            return new Definition(topology, Json.parseObject(new String(verified(submission.conf()), UTF_8)));
        } catch (IOException | TException e) {
            LOG.error("Cannot read the files of {}: {}", submission.id(), e.toString());
            return null;
        }
    }

    private byte[] verified(StoredFile file) throws IOException {
        byte[] content = Files.readAllBytes(pathOf(file));
        if (!StoredFile.of(content).equals(file)) {
            noteDamaged(file, "its digest differs");
            throw new IOException(pathOf(file) + " was damaged");
        }
        return content;
    }

    private void noteWhole(StoredFile file) {
        damaged.remove(file);
        wholeAtNanos.put(file.sha256(), System.nanoTime());
    }

    private void noteDamaged(StoredFile file, String how) {
        damaged.add(file);
        LOG.error("{} is damaged: {}. Another Nimbus's copy will replace it, if there is one.", pathOf(file), how);
    }

    /** The client is told too, but it is the operator who can mend a disk. */
    private IOException logged(IOException failure) {
        LOG.error("Cannot store a file in {}: {}", folder, failure.toString());
        return failure;
    }

    private Path pathOf(StoredFile file) {
        return folder.resolve(file.sha256());
    }
}
