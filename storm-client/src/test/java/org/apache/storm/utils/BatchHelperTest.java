package org.apache.storm.utils;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;

class BatchHelperTest {
    private final List<String> calls = new ArrayList<>();
    private final BatchHelper helper =
            new BatchHelper(2, new OutputCollector(proxy(IOutputCollector.class, (self, method, arguments) -> {
                calls.add(method.getName());
                return null;
            })));

    @Test
    void aBatchIsDueWhenItIsFullOrAtATick() {
        assertThat(offer(tuple("spout", "default"))).isFalse();
        assertThat(offer(tuple("__system", "__tick"))).isTrue();
        helper.ack();

        assertThat(offer(tuple("spout", "default"))).isFalse();
        assertThat(offer(tuple("spout", "default"))).isTrue();
        helper.fail(new Exception());

        assertThat(offer(tuple("__system", "__tick"))).isFalse();
        assertThat(calls).containsExactly("ack", "reportError", "fail", "fail");
    }

    private boolean offer(Tuple tuple) {
        if (helper.shouldHandle(tuple)) {
            helper.addBatch(tuple);
        }
        return helper.shouldFlush();
    }

    private static Tuple tuple(String component, String stream) {
        return proxy(
                Tuple.class,
                (self, method, arguments) -> method.getName().equals("getSourceComponent") ? component : stream);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
