package io.gale.cli.manage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import java.lang.reflect.Proxy;
import org.apache.storm.thrift.transport.TTransportException;
import org.junit.jupiter.api.Test;

class RebalanceCommandTest {
    @Test
    void saysThatARebalanceGoesOnOnlyIfNimbusWasLostAfterStoringIt() {
        assertThatThrownBy(() -> new RebalanceCommand().run(lostAt("getRebalanceProgress")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("the next leader finishes it");
        assertThatThrownBy(() -> new RebalanceCommand().run(lostAt("rebalance")))
                .isInstanceOf(TTransportException.class);
    }

    private static Control.Iface lostAt(String call) {
        Class<?>[] types = {Control.Iface.class};
        return (Control.Iface)
                Proxy.newProxyInstance(Control.class.getClassLoader(), types, (proxy, method, arguments) -> {
                    if (method.getName().equals(call)) {
                        throw new TTransportException("Connection reset");
                    }
                    return null;
                });
    }
}
