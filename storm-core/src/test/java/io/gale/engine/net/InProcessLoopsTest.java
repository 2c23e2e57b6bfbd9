package io.gale.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoopGroup;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class InProcessLoopsTest {
    private final Medium medium = new Medium.InProcess();

    @Test
    void aLoopServesItsPeersAndTheNextWorkerUntilTheLastHasGone() throws Exception {
        EventLoopGroup first = medium.takeLoop();
        EventLoopGroup second = medium.takeLoop();
        assertThat((Object) second).isNotSameAs(first);

        medium.giveBack(first);
        assertThat(first.submit(() -> "a peer's job").get()).isEqualTo("a peer's job");
        assertThat((Object) medium.takeLoop()).isSameAs(first);

        medium.giveBack(first);
        medium.giveBack(second);
        assertThat(first.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(second.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
}
