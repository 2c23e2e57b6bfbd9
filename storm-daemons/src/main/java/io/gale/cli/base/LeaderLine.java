package io.gale.cli.base;

import io.gale.client.Endpoints.Connection;
import io.gale.client.KeyMismatchException;
import io.gale.client.Leader;
import io.gale.generated.Control;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;
import org.jspecify.annotations.Nullable;

/** A command's connection to the leading Nimbus, which can be made to outlast that Nimbus. For one thread. */
final class LeaderLine implements AutoCloseable {
    /** A machine that is gone closes no connection. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Map<String, Object> conf;
    private Connection connection;

    /** Null while a loss ends the command. */
    private @Nullable Consumer<String> news;

    LeaderLine(Map<String, Object> conf) {
        this.conf = conf;
        connection = Leader.connectToGale(conf);
    }

    Control.Iface nimbus() {
        return (Control.Iface) Proxy.newProxyInstance(
                Control.class.getClassLoader(),
                new Class<?>[] {Control.Iface.class},
                (proxy, method, arguments) -> call(method, arguments));
    }

    /** From now on, a call that loses Nimbus waits for a leader and is made again. */
    void persist(Consumer<String> listener) {
        news = listener;
        connection.replyTimeout(LONGEST_SILENCE);
    }

    @Override
    public void close() {
        connection.close();
    }

    private @Nullable Object call(Method method, @Nullable Object[] arguments) throws Throwable {
        for (boolean lost = false; ; lost = true) {
            try {
                Object answer = method.invoke(new Control.Client(connection.protocol()), arguments);
                if (lost && news != null) {
                    news.accept("Nimbus is back.");
                }
                return answer;
            } catch (InvocationTargetException e) {
                if (news == null || !isLoss(e.getTargetException())) {
                    throw e.getTargetException();
                }
                if (!lost) {
                    news.accept("Lost Nimbus, and waiting for it. Topologies run on meanwhile. Ctrl-C stops waiting.");
                }
                redial();
            }
        }
    }

    /** A Nimbus that no longer leads says so in an exception of no particular type. */
    private static boolean isLoss(Throwable error) {
        return error instanceof TTransportException
                || (error instanceof TApplicationException refusal
                        && refusal.getType() == TApplicationException.UNKNOWN);
    }

    private void redial() throws InterruptedException {
        connection.close();
        while (true) {
            Thread.sleep(PAUSE.toMillis());
            try {
                connection = Leader.connectToGale(conf).replyTimeout(LONGEST_SILENCE);
                return;
            } catch (NimbusLeaderNotFoundException notYet) {
                if (notYet.getCause() instanceof KeyMismatchException) {
                    throw notYet;
                }
                // The user has been told, and decides how long to wait.
            }
        }
    }
}
