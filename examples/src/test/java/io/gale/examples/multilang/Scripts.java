package io.gale.examples.multilang;

import io.gale.examples.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.metric.api.rpc.CountShellMetric;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/** Spouts and bolts from a test's own text, on Storm's published modules. Each emits one field. */
final class Scripts {
    /** The metric {@code count} of every bolt. */
    static final CountShellMetric COUNT = new CountShellMetric();

    /** The scripts lie outside the working directory, where the modules are. */
    private static final Map<String, String> FIND_MODULES = Map.of("PYTHONPATH", ".", "NODE_PATH", ".");

    private final Path folder;

    Scripts(Path folder) {
        this.folder = folder;
    }

    /** The command for a script that has one subclass of {@code storm.Spout} or of a bolt, named {@code Main}. */
    String[] python(String code) throws IOException {
        return command("python3", "import os, storm, subprocess, sys, time\n" + code + "Main().run()\n");
    }

    /** Likewise, for Node.js. */
    String[] node(String code) throws IOException {
        return command("node", "const storm = require('storm');\n" + code + "new Main().run();\n");
    }

    String[] command(String interpreter, String script) throws IOException {
        Programs.require(interpreter);
        Path file = Files.writeString(Files.createTempFile(folder, "script", ""), script);
        return new String[] {interpreter, file.toString()};
    }

    static final class Spout extends ShellSpout implements IRichSpout {
        private static final long serialVersionUID = 1L;

        Spout(String... command) {
            super(command);
            setEnv(FIND_MODULES);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("value"));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of();
        }
    }

    static final class Bolt extends ShellBolt implements IRichBolt {
        private static final long serialVersionUID = 1L;

        Bolt(String... command) {
            super(command);
            setEnv(FIND_MODULES);
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            context.registerMetric("count", COUNT, 3600);
            super.prepare(conf, context, collector);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("value"));
            declarer.declareStream("direct", true, new Fields("value"));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of();
        }
    }
}
