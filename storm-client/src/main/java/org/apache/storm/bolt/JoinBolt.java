package org.apache.storm.bolt;

import io.gale.task.ArrayKeys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.windowing.TimestampExtractor;
import org.apache.storm.windowing.TupleWindow;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tuples of several inputs that are in one window and have equal keys. Each input has one key, and must be
 * grouped by it. A null key matches nothing.
 *
 * <pre>{@code
 * JoinBolt join = new JoinBolt("users", "id")
 *         .join("orders", "buyer", "users")
 *         .select("id, users:name, item, address.city")
 *         .withTumblingWindow(Duration.seconds(10));
 * builder.setBolt("join", join, 4)
 *         .fieldsGrouping("users", new Fields("id"))
 *         .fieldsGrouping("orders", new Fields("buyer"));
 * }</pre>
 *
 * <p>Rows come in the order in which the first input's tuples arrived, each anchored to the tuples that formed it.
 */
@SuppressWarnings("NonApiType") // Storm's signatures name ArrayList and HashMap.
public class JoinBolt extends BaseWindowedBolt {
    private static final long serialVersionUID = -5256519799489215362L;

    /** What an input's name refers to. */
    protected final Selector selectorType;
    /** The inputs by name, in the order of joining. */
    protected LinkedHashMap<String, JoinInfo> joinCriteria = new LinkedHashMap<>();
    /** What {@link #select} was given. */
    protected FieldSelector @Nullable [] outputFields;
    /** Null for the default stream. */
    protected @Nullable String outputStreamName;

    @SuppressWarnings("NullAway.Init") // prepare sets it
    private transient OutputCollector collector;

    /** Starts a join of inputs that are named by their components, with the first of them and its key. */
    public JoinBolt(String sourceId, String fieldName) {
        this(Selector.SOURCE, sourceId, fieldName);
    }

    /** Starts a join with the first input and its key. */
    public JoinBolt(Selector type, String srcOrStreamId, String fieldName) {
        selectorType = type;
        joinCriteria.put(srcOrStreamId, new JoinInfo(new FieldSelector(srcOrStreamId, fieldName)));
    }

    /** Emits on this stream, and not on the default one. */
    public JoinBolt withOutputStream(String streamName) {
        outputStreamName = streamName;
        return this;
    }

    /** Adds an input whose {@code field} must equal the key of an earlier input. Rows without a match are dropped. */
    public JoinBolt join(String newStream, String field, String priorStream) {
        return add(newStream, field, priorStream, JoinType.INNER);
    }

    /** Like {@link #join}, but rows without a match are kept, with nulls for the new input's fields. */
    public JoinBolt leftJoin(String newStream, String field, String priorStream) {
        return add(newStream, field, priorStream, JoinType.LEFT);
    }

    private JoinBolt add(String input, String field, String prior, JoinType type) {
        if (joinCriteria.containsKey(input)) {
            throw new IllegalArgumentException(
                    "'" + input + "' is already part of join. Cannot join with it more than once.");
        }
        JoinInfo priorInfo = joinCriteria.get(prior);
        if (priorInfo == null) {
            throw new IllegalArgumentException(
                    "Stream '" + prior + "' was not previously declared. Declared are: " + joinCriteria.keySet());
        }
        joinCriteria.put(input, new JoinInfo(new FieldSelector(input, field), prior, priorInfo, type));
        return this;
    }

    /**
     * Names the fields to emit, such as {@code "id, users:name, address.city"}. A prefix picks an input, and without one
     * the first value that is not null counts. A dot descends into a map. What is missing is null.
     */
    public JoinBolt select(String commaSeparatedKeys) {
        outputFields = Arrays.stream(commaSeparatedKeys.split(","))
                .map(String::trim)
                .map(FieldSelector::new)
                .toArray(FieldSelector[]::new);
        return this;
    }

    private FieldSelector[] selected() {
        if (outputFields == null) {
            throw new IllegalArgumentException("Must specify output fields via .select() method.");
        }
        return outputFields;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Fields fields = new Fields(
                Arrays.stream(selected()).map(FieldSelector::getOutputName).toList());
        if (outputStreamName == null) {
            declarer.declare(fields);
        } else {
            declarer.declareStream(outputStreamName, fields);
        }
    }

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        selected();
        this.collector = collector;
    }

    @Override
    public void execute(TupleWindow inputWindow) {
        for (ResultRecord row : hashJoin(inputWindow.get()).getRecords()) {
            ArrayList<Object> values = Objects.requireNonNull(row.getOutputFields());
            if (outputStreamName == null) {
                collector.emit(row.tuples, values);
            } else {
                collector.emit(outputStreamName, row.tuples, values);
            }
        }
    }

    /** Joins a window's tuples into rows, which have their output fields. */
    protected JoinAccumulator hashJoin(List<Tuple> tuples) {
        Iterator<Map.Entry<String, JoinInfo>> inputs = joinCriteria.entrySet().iterator();
        String first = inputs.next().getKey();
        JoinAccumulator rows = new JoinAccumulator();
        Map<String, HashMap<Object, ArrayList<Tuple>>> byInputAndKey = new HashMap<>();
        for (Tuple tuple : tuples) {
            String input = inputOf(tuple);
            JoinInfo info = joinCriteria.get(input);
            if (info == null) {
                throw new IllegalArgumentException("The join got a tuple from '" + input + "', but its inputs are "
                        + joinCriteria.keySet() + ", named by " + selectorType);
            }
            if (input.equals(first)) {
                rows.insert(new ResultRecord(tuple, !inputs.hasNext()));
                continue;
            }
            Object key = lookupField(info.getJoinField(), tuple);
            if (key != null) {
                byInputAndKey
                        .computeIfAbsent(input, name -> new HashMap<>())
                        .computeIfAbsent(ArrayKeys.wrap(key), unused -> new ArrayList<>(1))
                        .add(tuple);
            }
        }
        while (inputs.hasNext()) {
            Map.Entry<String, JoinInfo> input = inputs.next();
            rows = doJoin(
                    rows,
                    byInputAndKey.getOrDefault(input.getKey(), new HashMap<>()),
                    input.getValue(),
                    !inputs.hasNext());
        }
        return rows;
    }

    /** Joins rows with one more input's tuples, by key. The last join gives the rows their output fields. */
    protected JoinAccumulator doJoin(
            JoinAccumulator probe, HashMap<Object, ArrayList<Tuple>> buildInput, JoinInfo joinInfo, boolean finalJoin) {
        JoinType type = joinInfo.getJoinType();
        if (type == JoinType.INNER) {
            return doInnerJoin(probe, buildInput, joinInfo, finalJoin);
        }
        if (type == JoinType.LEFT) {
            return doLeftJoin(probe, buildInput, joinInfo, finalJoin);
        }
        throw new IllegalArgumentException("Unsupported join type: " + type);
    }

    /** A {@link #doJoin} that drops rows without a match. */
    protected JoinAccumulator doInnerJoin(
            JoinAccumulator probe, Map<Object, ArrayList<Tuple>> buildInput, JoinInfo joinInfo, boolean finalJoin) {
        return match(probe, buildInput, joinInfo, finalJoin, false);
    }

    /** A {@link #doJoin} that keeps rows without a match. */
    protected JoinAccumulator doLeftJoin(
            JoinAccumulator probe, Map<Object, ArrayList<Tuple>> buildInput, JoinInfo joinInfo, boolean finalJoin) {
        return match(probe, buildInput, joinInfo, finalJoin, true);
    }

    private JoinAccumulator match(
            JoinAccumulator rows,
            Map<Object, ArrayList<Tuple>> byKey,
            JoinInfo info,
            boolean project,
            boolean keepAll) {
        JoinAccumulator joined = new JoinAccumulator();
        for (ResultRecord row : rows.getRecords()) {
            Object key = row.getField(Objects.requireNonNull(info.other));
            List<Tuple> matches = key == null ? null : byKey.get(ArrayKeys.wrap(key));
            if (matches != null) {
                matches.forEach(match -> joined.insert(new ResultRecord(row, match, project)));
            } else if (keepAll) {
                joined.insert(new ResultRecord(row, null, project));
            }
        }
        return joined;
    }

    /** The values that the selectors pick from a row's tuples. */
    protected ArrayList<Object> doProjection(ArrayList<Tuple> tuples, FieldSelector[] projectionFields) {
        ArrayList<Object> values = new ArrayList<>(projectionFields.length);
        for (FieldSelector selector : projectionFields) {
            values.add(firstValue(selector, tuples));
        }
        return values;
    }

    private @Nullable Object firstValue(FieldSelector selector, List<Tuple> tuples) {
        for (Tuple tuple : tuples) {
            Object value = lookupField(selector, tuple);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** The value that a selector picks from a tuple; null if it has none, or is from another input. */
    protected @Nullable Object lookupField(FieldSelector fieldSelector, Tuple tuple) {
        String input = fieldSelector.getStreamName();
        String[] path = fieldSelector.getField();
        if ((input != null && !input.equalsIgnoreCase(inputOf(tuple))) || !tuple.contains(path[0])) {
            return null;
        }
        Object value = tuple.getValueByField(path[0]);
        for (int depth = 1; depth < path.length; depth++) {
            value = value instanceof Map<?, ?> map ? map.get(path[depth]) : null;
        }
        return value;
    }

    private String inputOf(Tuple tuple) {
        return selectorType == Selector.STREAM ? tuple.getSourceStreamId() : tuple.getSourceComponent();
    }

    @Override
    public JoinBolt withWindow(Count windowLength, Count slidingInterval) {
        super.withWindow(windowLength, slidingInterval);
        return this;
    }

    @Override
    public JoinBolt withWindow(Count windowLength, Duration slidingInterval) {
        super.withWindow(windowLength, slidingInterval);
        return this;
    }

    @Override
    public JoinBolt withWindow(Duration windowLength, Count slidingInterval) {
        super.withWindow(windowLength, slidingInterval);
        return this;
    }

    @Override
    public JoinBolt withWindow(Duration windowLength, Duration slidingInterval) {
        super.withWindow(windowLength, slidingInterval);
        return this;
    }

    @Override
    public JoinBolt withWindow(Count windowLength) {
        super.withWindow(windowLength);
        return this;
    }

    @Override
    public JoinBolt withWindow(Duration windowLength) {
        super.withWindow(windowLength);
        return this;
    }

    @Override
    public JoinBolt withTumblingWindow(Count count) {
        super.withTumblingWindow(count);
        return this;
    }

    @Override
    public JoinBolt withTumblingWindow(Duration duration) {
        super.withTumblingWindow(duration);
        return this;
    }

    @Override
    public JoinBolt withTimestampField(String fieldName) {
        super.withTimestampField(fieldName);
        return this;
    }

    @Override
    public JoinBolt withTimestampExtractor(TimestampExtractor timestampExtractor) {
        super.withTimestampExtractor(timestampExtractor);
        return this;
    }

    @Override
    public JoinBolt withLateTupleStream(String streamId) {
        super.withLateTupleStream(streamId);
        return this;
    }

    /** What the name of an input refers to. */
    public enum Selector {
        /** The id of a stream. */
        STREAM,
        /** The id of a component. */
        SOURCE
    }

    /** The kinds of join. This class makes the first two. */
    protected enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        OUTER
    }

    /** An input's key, and the key of the earlier input that it must equal. */
    protected static class JoinInfo implements Serializable {
        private static final long serialVersionUID = 1L;

        private final FieldSelector field;
        private final @Nullable FieldSelector other;
        private final @Nullable JoinType joinType;

        /** For the first input. */
        public JoinInfo(FieldSelector field) {
            this.field = field;
            other = null;
            joinType = null;
        }

        /** For a further input. */
        public JoinInfo(FieldSelector field, String otherStream, JoinInfo otherStreamJoinInfo, JoinType joinType) {
            this.field = field;
            other = new FieldSelector(otherStream, otherStreamJoinInfo.field.getField());
            this.joinType = joinType;
        }

        /** The input's key. */
        public FieldSelector getJoinField() {
            return field;
        }

        /** The earlier input; null for the first. */
        public @Nullable String getOtherStream() {
            return other == null ? null : other.getStreamName();
        }

        /** The path of the earlier input's key; null for the first. */
        public String @Nullable [] getOtherField() {
            return other == null ? null : other.getField();
        }

        /** Null for the first input. */
        public @Nullable JoinType getJoinType() {
            return joinType;
        }
    }

    /** Picks a value from a tuple: a field, a path through maps from there, and perhaps the input that it must be from. */
    protected static class FieldSelector implements Serializable {
        private static final long serialVersionUID = 2192919350953980858L;

        private final @Nullable String streamName;
        private final String[] field;
        private final String outputName;

        /** Reads the form {@code input:field.key.key}, of which only the field is needed. */
        public FieldSelector(String fieldDescriptor) {
            int colon = fieldDescriptor.indexOf(':');
            streamName = colon > 0 ? fieldDescriptor.substring(0, colon).trim() : null;
            field = path(colon > 0 ? fieldDescriptor.substring(colon + 1) : fieldDescriptor);
            outputName = fieldDescriptor.trim();
        }

        /** Reads the form {@code field.key.key}, for one input. */
        public FieldSelector(String stream, String fieldDescriptor) {
            if (fieldDescriptor.contains(":")) {
                throw new IllegalArgumentException("Not expecting stream qualifier ':' in '" + fieldDescriptor
                        + "'. Stream name '" + stream + "' is implicit in this context");
            }
            streamName = stream;
            field = path(fieldDescriptor);
            outputName = fieldDescriptor.trim();
        }

        /** A field and the keys below it, for one input. */
        public FieldSelector(String stream, String[] field) {
            this(stream, String.join(".", field));
        }

        private static String[] path(String dotted) {
            return dotted.trim().split("\\.", -1);
        }

        /** The input; null for any. */
        public @Nullable String getStreamName() {
            return streamName;
        }

        /** The field, then the keys below it. */
        public String[] getField() {
            return field;
        }

        /** The name of the field that the value is emitted in. */
        public String getOutputName() {
            return outputName;
        }

        @Override
        public String toString() {
            return outputName;
        }
    }

    /** A row: one tuple of each input that has matched so far. */
    protected class ResultRecord {
        private final ArrayList<Tuple> tuples = new ArrayList<>(joinCriteria.size());
        private final @Nullable ArrayList<Object> values;

        /** A row of one tuple. */
        public ResultRecord(Tuple tuple, boolean generateOutputFields) {
            this(null, tuple, generateOutputFields);
        }

        /** A row of another's tuples, and one more. */
        public ResultRecord(@Nullable ResultRecord lhs, @Nullable Tuple rhs, boolean generateOutputFields) {
            if (lhs != null) {
                tuples.addAll(lhs.tuples);
            }
            if (rhs != null) {
                tuples.add(rhs);
            }
            values = generateOutputFields ? doProjection(tuples, selected()) : null;
        }

        /** The selected values, if they were asked for. */
        public @Nullable ArrayList<Object> getOutputFields() {
            return values;
        }

        /** The first value that the selector picks from the row's tuples, or null. */
        public @Nullable Object getField(FieldSelector fieldSelector) {
            return firstValue(fieldSelector, tuples);
        }
    }

    /** Rows, in order. */
    @SuppressWarnings("ClassCanBeStatic") // Subclasses that were compiled against Storm pass it their instance.
    protected class JoinAccumulator {
        private final List<ResultRecord> records = new ArrayList<>();

        protected JoinAccumulator() {}

        /** Adds a row. */
        public void insert(ResultRecord tuple) {
            records.add(tuple);
        }

        /** The rows. */
        public Collection<ResultRecord> getRecords() {
            return records;
        }
    }
}
