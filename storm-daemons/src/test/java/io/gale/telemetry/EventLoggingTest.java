package io.gale.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.metric.IEventLogger;
import org.apache.storm.task.TopologyContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventLoggingTest {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    private Rig rig;

    /** Keeps each event, behind the prefix that it was registered with. */
    public static final class Keeper implements IEventLogger {
        private Object prefix;

        @Override
        public void prepare(Map<String, Object> conf, Map<String, Object> arguments, TopologyContext context) {
            prefix = arguments.get("prefix");
        }

        @Override
        public void log(EventInfo event) {
            EVENTS.add(prefix + event.getComponent() + " " + event.getMessageId() + " " + event.getValues());
        }

        @Override
        public void close() {}
    }

    @BeforeEach
    void start() throws Exception {
        EVENTS.clear();
        rig = new Rig();
    }

    @AfterEach
    void stop() throws Exception {
        rig.close();
    }

    @Test
    void emitsAreLoggedOnlyWhileAskedForAndAComponentsChoiceComesFirst() throws Exception {
        rig.conf.setNumWorkers(2);
        rig.conf.setNumEventLoggers(1);
        rig.conf.registerEventLogger(Keeper.class, Map.of("prefix", ">"));
        rig.submit();

        rig.feed("before");
        debug("", true, 100);
        rig.feed("all");
        debug("measured", false, 100);
        rig.feed("spout");
        assertThat(rig.cluster.getTopologyInfoByName(Rig.NAME).get_component_debug())
                .containsOnlyKeys(rig.id(), "measured");
        debug("", false, 0);
        rig.feed("after");

        assertThat(EVENTS)
                .containsExactlyInAnyOrder(
                        ">words 2 [all]", ">measured null [all]", ">measured null [all]", ">words 3 [spout]");
    }

    @Test
    void byDefaultEventsGoToAFileOneToALine() throws Exception {
        rig.conf.setNumEventLoggers(1);
        rig.submit();
        debug("words", true, 100);
        rig.feed("zwei\nZeilen ß");

        Path root =
                Path.of((String) Json.parseObject(rig.cluster.getNimbusConf()).get("storm.log.dir"));
        int port = rig.cluster
                .getTopologyInfoByName(Rig.NAME)
                .get_executors()
                .get(0)
                .get_port();
        assertThat(root.resolve("workers-artifacts/" + rig.id() + "/" + port + "/events.log"))
                .content(UTF_8)
                .matches(".*,words,5,1,\\[zwei\\\\nZeilen ß]\n");
    }

    @Test
    void aCallThatCouldLogNothingIsRefused() throws Exception {
        rig.submit();

        assertThatThrownBy(() -> debug("", true, 10)).hasMessageContaining("topology.eventlogger.executors");
        assertThatThrownBy(() -> debug("wrods", true, 10)).hasMessageContaining("is not a component");
        assertThatThrownBy(() -> debug("", true, Double.NaN)).hasMessageContaining("from 0 to 100");
    }

    private void debug(String component, boolean enable, double percent) throws Exception {
        rig.cluster.debug(Rig.NAME, component, enable, percent);
        rig.cluster.waitForIdle();
    }
}
