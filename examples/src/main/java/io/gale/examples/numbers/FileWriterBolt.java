package io.gale.examples.numbers;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Appends each number to a file, one a line. */
public class FileWriterBolt extends BaseRichBolt {
    private final String file;

    // A bolt is serialized on its way to a worker. What cannot travel is made there, in prepare.
    private transient OutputCollector collector;
    private transient Writer writer;

    public FileWriterBolt(Path file) {
        this.file = file.toAbsolutePath().toString();
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        try {
            writer = Files.newBufferedWriter(Path.of(file), CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void execute(Tuple tuple) {
        try {
            writer.write(tuple.getIntegerByField("number") + "\n");
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        collector.ack(tuple);
    }

    @Override
    public void cleanup() {
        try {
            writer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
