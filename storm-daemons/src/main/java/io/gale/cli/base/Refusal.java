package io.gale.cli.base;

import io.gale.client.SubmitFailedException;
import io.gale.config.ConfigException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;
import org.jspecify.annotations.Nullable;

/** A command cannot be done, for a reason that its message gives in full, with the way out. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }

    /** Refuses a flag's value that is given and is too small. */
    public static void requireAtLeast(int least, String flag, @Nullable Integer value) {
        if (value != null && value < least) {
            throw new Refusal(flag + " must be " + least + " or more, not " + value + ".");
        }
    }

    /** Returns plain words for what a command threw, or nothing if only its stack trace can explain it. */
    public static Optional<String> explain(Throwable error) {
        return ofGale(error).or(() -> Optional.ofNullable(ofSurroundings(error)));
    }

    /** Returns plain words if this is Gale turning down an input, as opposed to any fault of the caller's own. */
    public static Optional<String> ofGale(Throwable error) {
        if (error instanceof NotAliveException e) {
            return Optional.of(sentence(e.get_msg()) + " 'storm list' shows the topologies that run.");
        } else if (error instanceof AlreadyAliveException e) {
            return Optional.of(e.get_msg());
        } else if (error instanceof InvalidTopologyException e) {
            return Optional.of(e.get_msg());
        } else if (error instanceof AuthorizationException e) {
            return Optional.of(e.get_msg());
        } else if (error instanceof Refusal
                || error instanceof ConfigException
                || error instanceof SubmitFailedException
                || error instanceof NimbusLeaderNotFoundException) {
            return Optional.ofNullable(error.getMessage());
        }
        return Optional.empty();
    }

    private static @Nullable String ofSurroundings(Throwable error) {
        // The JDK's message for these three is the bare path.
        if (error instanceof AccessDeniedException e) {
            return "Permission is denied for " + e.getFile() + ".";
        } else if (error instanceof NoSuchFileException e) {
            return e.getFile() + " does not exist.";
        } else if (error instanceof FileAlreadyExistsException e) {
            return "The file " + e.getFile() + " is in the way of a folder.";
        } else if (error instanceof TApplicationException e && e.getType() == TApplicationException.UNKNOWN_METHOD) {
            return "The server does not know this call (" + e.getMessage() + "). It may be Storm's, or an older Gale:"
                    + " check nimbus.seeds and nimbus.thrift.port.";
        } else if (error instanceof TTransportException) {
            return "The connection to the server failed: " + error.getMessage();
        }
        return error instanceof IOException || error instanceof TException ? error.getMessage() : null;
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
