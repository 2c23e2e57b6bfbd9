package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class ApacheStormShellsIT {
    static final class Serialize implements Callable<List<byte[]>> {
        @Override
        public List<byte[]> call() {
            ShellBolt bolt = new ShellBolt("node", "split.js").setEnv(new HashMap<>(Map.of("MODE", "fast")));
            bolt.changeChildCWD(false);
            return List.of(Utils.javaSerialize(bolt), Utils.javaSerialize(new ShellSpout("python3", "source.py")));
        }
    }

    @Test
    void shellsThatStormSerializedOpenWithOurClasses() throws Exception {
        List<byte[]> theirs = ApacheStormLoader.run(Serialize.class);

        assertThat(Utils.javaDeserialize(theirs.get(0), ShellBolt.class))
                .extracting("command", "env", "changeDirectory")
                .containsExactly(new String[] {"node", "split.js"}, Map.of("MODE", "fast"), false);
        assertThat(Utils.javaDeserialize(theirs.get(1), ShellSpout.class))
                .extracting("command", "env", "changeDirectory")
                .containsExactly(new String[] {"python3", "source.py"}, Map.of(), true);
    }
}
