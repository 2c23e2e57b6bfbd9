package io.gale.drpc;

import io.gale.client.KeyMismatchException;
import io.gale.config.ConfigException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that subscribes to a remote server, reads what it pushes, and subscribes again whenever that ends. */
final class RemoteSource implements RequestSource {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteSource.class);
    private static final long RETRY_MILLIS = 250;

    private final Map<String, Object> conf;
    private final ServerAddress server;
    private final String function;
    private final Runnable wake;
    private final Consumer<Throwable> mismatch;
    private final Thread reader;
    private volatile @Nullable TaskSocket socket;
    private volatile @Nullable Feed feed;
    private volatile boolean closed;

    // What has been said since the last subscription. Only the reader uses these.
    private boolean outageTold;
    private boolean mismatchTold;

    private RemoteSource(
            Map<String, Object> conf,
            ServerAddress server,
            String function,
            Runnable wake,
            Consumer<Throwable> mismatch) {
        this.conf = conf;
        this.server = server;
        this.function = function;
        this.wake = wake;
        this.mismatch = mismatch;
        this.reader = new Thread(this::staySubscribed, "drpc-requests-" + server);
    }

    static RemoteSource start(
            Map<String, Object> conf,
            ServerAddress server,
            String function,
            Runnable wake,
            Consumer<Throwable> mismatch) {
        RemoteSource source = new RemoteSource(conf, server, function, wake, mismatch);
        source.reader.setDaemon(true);
        source.reader.start();
        return source;
    }

    @Override
    public ServerAddress server() {
        return server;
    }

    @Override
    public @Nullable Feed feed() {
        return feed;
    }

    @Override
    public void close() {
        closed = true;
        TaskSocket open = socket;
        if (open != null) {
            open.close();
        }
        reader.interrupt();
    }

    private void staySubscribed() {
        while (!closed) {
            try (TaskSocket connected = TaskSocket.connect(conf, server)) {
                socket = connected;
                if (!closed) {
                    read(connected);
                }
            } catch (TException e) {
                feed = null;
                complain(e);
            }
            try {
                Thread.sleep(RETRY_MILLIS);
            } catch (InterruptedException closing) {
                return;
            }
        }
    }

    private void read(TaskSocket connected) throws TException {
        connected.write(calls -> calls.send_subscribe(function));
        connected.awaitReply();
        LOG.info("Serving '{}' for the DRPC server {}", function, server);
        outageTold = false;
        mismatchTold = false;
        Feed subscribed = new Feed(receiver -> new RemoteSubscription(connected), wake);
        feed = subscribed;
        wake.run();
        while (!closed) {
            subscribed.receive(connected.readPushed());
        }
    }

    private void complain(TException cause) {
        if (closed) {
            return;
        }
        boolean lasting = isMismatch(cause);
        if (lasting && !mismatchTold) {
            mismatchTold = true;
            mismatch.accept(new IOException(
                    "Cannot serve '" + function + "' for the DRPC server " + server + ": " + cause.getMessage(),
                    cause));
        } else if (!lasting && !outageTold) {
            outageTold = true;
            LOG.warn("Cannot reach the DRPC server {}, and will keep trying: {}", server, cause.getMessage());
        }
    }

    /** Whether the port is not that of Gale's invocations, or the two ends differ in their keys. */
    private static boolean isMismatch(TException failure) {
        return failure instanceof TApplicationException
                || failure instanceof KeyMismatchException
                || failure.getCause() instanceof ConfigException;
    }

    private record RemoteSubscription(TaskSocket socket) implements Subscription {
        @Override
        public void demand(long total) {
            socket.write(calls -> calls.send_demand(total));
        }

        @Override
        public void giveBack(List<String> ids) {
            socket.write(calls -> calls.send_giveBack(ids));
        }

        @Override
        public void close() {
            socket.close();
        }
    }
}
