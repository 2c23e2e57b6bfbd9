package io.gale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigRulesTest {
    @Test
    void theDefaultsPassWithoutAWord() {
        assertThatCode(() -> ConfigRules.check(ConfigFiles.defaults())).doesNotThrowAnyException();
        assertThat(ConfigRules.ignoredKeys(ConfigFiles.defaults())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topology.executor.receive.buffer.size=1000",
                "topology.receiver.buffer.size=1",
                "topology.workers=2.0",
                "topology.workers=null",
                "topology.kryo.register=[{a:b}]",
                "topology.kryo.register={a:null}",
                "topology.worker.childopts=[-Xss1m]",
                "supervisor.run.worker.as.user=false",
                "nimbus.thrift.transport=org.apache.storm.security.auth.SimpleTransportPlugin",
                "nimbus.authorizer=org.apache.storm.security.auth.authorizer.NoopAuthorizer",
                "pacemaker.auth.method=NONE",
                "topology.auto-credentials=[]",
                "my.own=[{}]"
            })
    void goodValuesPass(String option) {
        assertThatCode(() -> ConfigRules.check(ConfigFiles.parseOptions(option)))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topology.workers=0",
                "topology.workers='2'",
                "topology.workers=4294967297",
                "topology.debug=1",
                "topology.transfer.buffer.size=-1",
                "topology.environment={a:1}",
                "topology.kryo.register=[1]",
                "nimbus.seeds=localhost",
                "nimbus.thrift.port=65536",
                "supervisor.slots.ports=[a]",
                "topology.stats.sample.rate=all"
            })
    void aValueOfTheWrongTypeIsRefusedByName(String option) {
        assertRefused(option, " must be ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "storm.thrift.transport=org.apache.storm.security.auth.kerberos.KerberosSaslTransportPlugin",
                "supervisor.run.worker.as.user=true",
                "nimbus.authorizer=my.Authorizer",
                "nimbus.thrift.tls.port=6067",
                "storm.messaging.netty.tls.enable=true",
                "topology.auto-credentials=[my.AutoTgt]",
                "java.security.auth.login.config=/etc/storm/jaas.conf",
                "pacemaker.auth.method=DIGEST",
                "storm.cgroup.memory.enforcement.enable=true",
                "storm.hdfs.login.keytab=/etc/hdfs.keytab",
                "ui.filter=my.Filter"
            })
    void protectionThatGaleCannotGiveIsRefused(String option) {
        assertRefused(option, " asks for protection");
    }

    @Test
    void aWrongSecretIsNotRepeated() {
        assertThatThrownBy(() -> ConfigRules.check(Map.of("storm.zookeeper.ssl.keystore.password", 987654)))
                .hasMessageNotContaining("987654");
        assertThatThrownBy(() -> ConfigRules.check(Map.of("topology.environment", Map.of("DB_TOKEN", 987654))))
                .hasMessageContaining("DB_TOKEN")
                .hasMessageNotContaining("987654");
    }

    @Test
    void oneRefusalNamesEverySettingThatIsRefused() {
        Map<String, Object> conf = Map.of("ui.filter", "a.B", "drpc.authorizer", "a.C", "topology.workers", 0);

        assertThatThrownBy(() -> ConfigRules.check(conf))
                .hasMessageStartingWith("The setting drpc.authorizer asks")
                .hasMessageEndingWith("(Also refused: topology.workers, ui.filter)");
    }

    @Test
    void onlyChangedSettingsWithoutEffectAreNamed() {
        Map<String, Object> conf = Map.of(
                "topology.producer.batch.size", 100,
                "topology.stats.sample.rate", 1.0,
                "topology.transfer.batch.size", 1L,
                "topology.backpressure.enable", false,
                "task.heartbeat.frequency.secs", 1,
                "topology.workers", 4,
                "my.own", 1);

        assertThat(ConfigRules.ignoredKeys(conf))
                .containsExactly("topology.producer.batch.size", "topology.stats.sample.rate");
    }

    @Test
    void aComponentSeesItsOwnKeysAndTheFewOfStormsThatApplyToIt() {
        Map<String, Object> topology =
                Map.of("my.key", "topology", "topology.message.timeout.secs", 30, "topology.workers", 2);
        Map<String, Object> component = Map.of(
                "my.key", "component",
                "topology.max.spout.pending", 5,
                "topology.message.timeout.secs", 1,
                "topology.workers", 2,
                "topology.tasks", 3);

        assertThat(ConfigRules.componentOverlay(topology, component))
                .isEqualTo(Map.of(
                        "my.key", "component",
                        "topology.max.spout.pending", 5,
                        "topology.message.timeout.secs", 30,
                        "topology.workers", 2));
        assertThat(ConfigRules.ignoredComponentKeys(topology, component))
                .containsExactly("topology.message.timeout.secs");
    }

    private static void assertRefused(String option, String why) {
        assertThatThrownBy(() -> ConfigRules.check(ConfigFiles.parseOptions(option)))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(option.substring(0, option.indexOf('=')) + why);
    }
}
