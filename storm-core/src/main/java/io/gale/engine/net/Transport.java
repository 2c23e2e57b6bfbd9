package io.gale.engine.net;

import io.gale.engine.codec.FrameCheck;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Window;
import io.gale.security.Keyring;
import io.gale.topology.TaskRange;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One worker's connections: a link to each peer and a session from each, all on one event loop, which only moves
 * bytes. Public methods are for any thread.
 */
public final class Transport implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
    private static final long SIGN_OF_LIFE_MILLIS = 2000;
    /** How long a peer that is handing over has to confirm what it was sent. */
    private static final long LEAVING_MILLIS = 10_000;

    private final Medium medium;
    private final String topologyId;
    private final InetSocketAddress self;
    private final FrameCheck frameCheck;
    private final Peers peers;
    private final EventLoopGroup group;
    private final EventLoop loop;
    private final ChannelGroup channels;
    private final Reception reception;
    private final ExecutorService lookups =
            Executors.newCachedThreadPool(new DefaultThreadFactory("gale-lookup", true));

    private final Map<InetSocketAddress, Link> links = new ConcurrentHashMap<>();
    private final Map<Link, InetSocketAddress> leaving = new ConcurrentHashMap<>();
    private Map<TaskRange, ExecutorLoad> loads = Map.of(); // The event loop's.
    private boolean closed; // The event loop's, which may outlive this transport.
    private volatile Membership membership = new Membership(Long.MIN_VALUE, Set.of());

    /** Who may connect with an older epoch than this worker's. */
    private record Membership(long epoch, Set<InetSocketAddress> workers) {}

    /** Workers are known by unresolved addresses. */
    public Transport(Medium medium, String topologyId, InetSocketAddress self, FrameCheck frameCheck, Peers peers) {
        this.medium = medium;
        this.topologyId = topologyId;
        this.self = self;
        this.frameCheck = frameCheck;
        this.peers = peers;
        reception = new Reception(this, topologyId, self);
        group = medium.takeLoop();
        loop = group.next();
        channels = new DefaultChannelGroup(loop, /* stayClosed= */ true);
    }

    /** Binds this worker's port. */
    public void listen() throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(group)
                .channel(medium.serverChannel())
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        key().ifPresent(key -> channel.pipeline().addLast(Seal.accepting(key)));
                        channel.pipeline().addLast(new InboundHandler(Transport.this, reception));
                    }
                })
                .bind(medium.listenAt(self))
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "A worker cannot listen on port " + self.getPort() + ": "
                            + bound.cause().getMessage() + ". Free the port, or take it out of supervisor.slots.ports.",
                    bound.cause());
        }
        own(bound.channel());
        after(SIGN_OF_LIFE_MILLIS, this::exchangeSignsOfLife);
    }

    /** The way to an executor of a peer. {@code window} is asked for its window the first time. */
    public Destination destination(InetSocketAddress peer, TaskRange tasks, Supplier<Window> window, boolean urgent) {
        return link(peer).destination(tasks, window, urgent);
    }

    /** Keeps links to these workers, and lets the others go: at once, or if {@code gently}, when they have confirmed all. */
    public void linkTo(Set<InetSocketAddress> workers, boolean gently) {
        workers.stream().filter(peer -> !peer.equals(self)).forEach(this::link);
        for (InetSocketAddress peer : Set.copyOf(links.keySet())) {
            if (!workers.contains(peer)) {
                Link link = Objects.requireNonNull(links.remove(peer));
                leaving.put(link, peer);
                execute(() -> link.leave(gently ? LEAVING_MILLIS : 0));
            }
        }
    }

    /** From now on, a peer whose epoch is older than this one is served only if it is among these workers. */
    public void admit(long epoch, Set<InetSocketAddress> workers) {
        membership = new Membership(epoch, Set.copyOf(workers));
        execute(reception::disconnectExcluded);
    }

    /** Tells every peer how busy this worker's executors are: now, and whenever its link comes up. */
    public void broadcast(Map<TaskRange, ExecutorLoad> latest) {
        execute(() -> {
            loads = latest;
            links.values().forEach(link -> link.sendLoads(latest));
        });
    }

    /** Whether the links to these workers are up. */
    public boolean isConnected(Set<InetSocketAddress> workers) {
        return workers.stream()
                .filter(peer -> !peer.equals(self))
                .map(links::get)
                .allMatch(link -> link != null && link.isUp());
    }

    /** Whether a worker that has left still has frames to confirm. */
    public boolean hasLeavingLinks() {
        return !leaving.isEmpty();
    }

    /** A number that grows with each frame sent, if all are confirmed; otherwise -1. */
    public long activityIfQuiet() {
        long[] frames = links.values().stream().mapToLong(Link::framesIfSettled).toArray();
        return hasLeavingLinks() || Arrays.stream(frames).anyMatch(count -> count < 0)
                ? -1
                : Arrays.stream(frames).sum();
    }

    private Link link(InetSocketAddress peer) {
        return links.computeIfAbsent(peer, unused -> {
            Link link = new Link(this, peer);
            execute(() -> {
                // A peer keeps one session for each sender, so two links to it must not both dial.
                leaving.forEach((earlier, to) -> {
                    if (to.equals(peer)) {
                        earlier.close();
                    }
                });
                link.dialer().dial();
            });
            return link;
        });
    }

    void forget(Link link) {
        leaving.remove(link);
    }

    Protocol.Hello hello(long session, InetSocketAddress peer) {
        return new Protocol.Hello(session, epoch(), topologyId, self, peer);
    }

    /** Whether a peer belongs to a placement that is over. */
    boolean excludes(InetSocketAddress peer, long peersEpoch) {
        Membership now = membership;
        return peersEpoch < now.epoch() && !now.workers().contains(peer);
    }

    /** A peer has just called, so its link need not wait for its next try. */
    void dialBack(InetSocketAddress peer) {
        Link back = links.get(peer);
        if (back != null) {
            back.dialer().dialAtOnce();
        }
    }

    private void exchangeSignsOfLife() {
        reception.sendSignsOfLife();
        links.values().forEach(link -> link.dialer().checkSilence());
        after(SIGN_OF_LIFE_MILLIS, this::exchangeSignsOfLife);
    }

    /** Looks up a peer on another thread, since that can take seconds, and goes on in the event loop. */
    void locate(InetSocketAddress peer, Consumer<SocketAddress> found, Consumer<Throwable> failed) {
        unlessClosed(() -> lookups.execute(() -> {
            try {
                SocketAddress address = medium.locate(peer);
                execute(() -> found.accept(address));
            } catch (IOException e) {
                execute(() -> failed.accept(e));
            }
        }));
    }

    /** Has a channel closed with the transport, or at once if that is closed. */
    void own(Channel channel) {
        channels.add(channel);
    }

    Bootstrap bootstrap() {
        return new Bootstrap().group(group).channel(medium.clientChannel());
    }

    Optional<Keyring> key() {
        return medium.key();
    }

    Map<TaskRange, ExecutorLoad> loads() {
        return loads;
    }

    FrameCheck frameCheck() {
        return frameCheck;
    }

    Peers peers() {
        return peers;
    }

    long epoch() {
        return membership.epoch();
    }

    void execute(Runnable job) {
        unlessClosed(() -> loop.execute(guarded(job)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing cancels these.
    void after(long millis, Runnable job) {
        unlessClosed(() -> loop.schedule(guarded(job), millis, TimeUnit.MILLISECONDS));
    }

    /** Netty would only log a job that fails, as when direct memory runs out, and leave a link's counts wrong. */
    private Runnable guarded(Runnable job) {
        return () -> {
            try {
                if (!closed) {
                    unlessClosed(job);
                }
            } catch (RuntimeException | Error e) {
                peers.broke(e);
            }
        };
    }

    private static void unlessClosed(Runnable submission) {
        try {
            submission.run();
        } catch (RejectedExecutionException e) {
            LOG.trace("The transport is closed", e);
        }
    }

    static String name(InetSocketAddress worker) {
        return worker.getHostString() + ":" + worker.getPort();
    }

    /** Closes every connection, and frees the port. */
    @Override
    public void close() {
        execute(() -> {
            links.values().forEach(Link::close);
            leaving.keySet().forEach(Link::close);
            closed = true;
        });
        lookups.shutdownNow();
        channels.close().awaitUninterruptibly(1000);
        medium.giveBack(group);
    }
}
