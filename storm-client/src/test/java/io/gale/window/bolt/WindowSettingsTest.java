package io.gale.window.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.window.Extent;
import io.gale.window.WindowShape;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.windowing.TupleWindow;
import org.junit.jupiter.api.Test;

class WindowSettingsTest {
    private final Map<String, Object> conf = ConfigFiles.defaults();

    @Test
    void theBoltsCallsReachItsTask() {
        WindowSettings settings = read(new Idle()
                .withTumblingWindow(Count.of(7))
                .withWindow(Duration.seconds(3))
                .withLag(Duration.of(0))
                .withWatermarkInterval(Duration.of(50)));

        assertThat(settings.shape()).isEqualTo(new WindowShape(Extent.millis(3000), Extent.count(1)));
        assertThat(settings.watermarkIntervalMillis()).isEqualTo(50);
    }

    @Test
    void theBuilderRefusesWhatMakesNoWindow() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Idle().withWindow(Count.of(0)));
        assertThatIllegalArgumentException().isThrownBy(() -> new Idle().withWindow(Count.of(1), Duration.of(0)));
        assertThatIllegalArgumentException().isThrownBy(() -> Duration.days(25));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Idle().withTimestampField("a").withTimestampExtractor(tuple -> 0));
    }

    @Test
    void aWindowNeedsALengthAndALateStreamNeedsEventTime() {
        assertThatIllegalArgumentException().isThrownBy(() -> read(new Idle())).withMessageContaining("withWindow");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(new Idle().withWindow(Count.of(1)).withLateTupleStream("late")))
                .withMessageContaining("withTimestampField");
    }

    @Test
    void aWindowMustFitInTheTimeoutIfThereIsOne() {
        assertThatCode(() -> read(new Idle().withTumblingWindow(Duration.seconds(15))))
                .doesNotThrowAnyException();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(new Idle().withTumblingWindow(Duration.seconds(16))))
                .withMessageContaining(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS);
        conf.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false);
        assertThatCode(() -> read(new Idle().withTumblingWindow(Duration.days(24))))
                .doesNotThrowAnyException();
    }

    @Test
    void aWindowMustFitInMaxSpoutPending() {
        conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 10);
        assertThatCode(() -> read(new Idle().withWindow(Count.of(9)))).doesNotThrowAnyException();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(new Idle().withWindow(Count.of(10))))
                .withMessageContaining(Config.TOPOLOGY_MAX_SPOUT_PENDING);
    }

    private WindowSettings read(BaseWindowedBolt bolt) {
        ConfigRules.checkComponent(bolt.getComponentConfiguration());
        WindowSettings settings = new WindowSettings(
                ConfigRules.componentOverlay(conf, bolt.getComponentConfiguration()), bolt.getTimestampExtractor());
        settings.checkRoomForPendingTuples();
        return settings;
    }

    private static final class Idle extends BaseWindowedBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(TupleWindow window) {}
    }
}
