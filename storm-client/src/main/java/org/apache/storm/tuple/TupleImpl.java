package org.apache.storm.tuple;

import io.gale.task.TupleSource;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.GeneralTopologyContext;
import org.jspecify.annotations.Nullable;

/** The tuple that bolts receive. Its public constructors are for unit tests. */
public class TupleImpl implements Tuple {
    // One of these is made per emit, so whatever tuples can share lives in the source.
    private final TupleSource source;
    private final @Nullable Object[] emitted;
    // Made on request. Programs change it, so from then on it holds the values.
    private @Nullable List<Object> list;

    /** A tuple with the values, source and message id of another. */
    public TupleImpl(Tuple other) {
        this(
                new HandMadeSource(
                        other.getContext(),
                        other.getSourceComponent(),
                        other.getSourceTask(),
                        other.getSourceStreamId(),
                        other.getMessageId()),
                other.getValues().toArray());
        list = other.getValues();
        if (other instanceof TupleImpl original && original.source instanceof HandMadeSource state) {
            HandMadeSource copy = handMade();
            copy.processSampleStartTime = state.processSampleStartTime;
            copy.executeSampleStartTime = state.executeSampleStartTime;
            copy.ackValue = state.ackValue;
        }
    }

    /** A tuple in the given trees. In local mode it must have as many values as its stream has fields. */
    public TupleImpl(
            GeneralTopologyContext context,
            List<Object> values,
            String srcComponent,
            int taskId,
            String streamId,
            MessageId id) {
        this(new HandMadeSource(context, srcComponent, taskId, streamId, id), values.toArray());
        list = guarded(values);
        if (context.doSanityCheck()) {
            String component = Objects.requireNonNullElse(context.getComponentId(taskId), String.valueOf(srcComponent));
            int expected = context.getComponentOutputFields(component, streamId).size();
            if (expected != values.size()) {
                throw new IllegalArgumentException("Tuple created with wrong number of fields. Expected " + expected
                        + " fields but got " + values.size() + " fields");
            }
        }
    }

    /** A tuple in no tree. */
    public TupleImpl(
            GeneralTopologyContext context, List<Object> values, String srcComponent, int taskId, String streamId) {
        this(context, values, srcComponent, taskId, streamId, MessageId.makeUnanchored());
    }

    /** For the engine. The array is never changed, so tuples may share it. */
    protected TupleImpl(TupleSource source, @Nullable Object[] values) {
        this.source = source;
        this.emitted = values;
    }

    /** Where this tuple comes from. */
    protected final TupleSource source() {
        return source;
    }

    /** The values as they were emitted. Not to be changed. */
    protected final @Nullable Object[] emitted() {
        return emitted;
    }

    @Override
    public int size() {
        return list == null ? emitted.length : list.size();
    }

    @Override
    public int fieldIndex(String field) {
        return getFields().fieldIndex(field);
    }

    @Override
    public boolean contains(String field) {
        return getFields().contains(field);
    }

    @Override
    public @Nullable Object getValue(int i) {
        return list == null ? emitted[i] : list.get(i);
    }

    @Override
    public @Nullable String getString(int i) {
        return (String) getValue(i);
    }

    @Override
    public @Nullable Integer getInteger(int i) {
        return (Integer) getValue(i);
    }

    @Override
    public @Nullable Long getLong(int i) {
        return (Long) getValue(i);
    }

    @Override
    public @Nullable Boolean getBoolean(int i) {
        return (Boolean) getValue(i);
    }

    @Override
    public @Nullable Short getShort(int i) {
        return (Short) getValue(i);
    }

    @Override
    public @Nullable Byte getByte(int i) {
        return (Byte) getValue(i);
    }

    @Override
    public @Nullable Double getDouble(int i) {
        return (Double) getValue(i);
    }

    @Override
    public @Nullable Float getFloat(int i) {
        return (Float) getValue(i);
    }

    @Override
    public byte @Nullable [] getBinary(int i) {
        return (byte[]) getValue(i);
    }

    @Override
    public @Nullable Object getValueByField(String field) {
        return getValue(fieldIndex(field));
    }

    @Override
    public @Nullable String getStringByField(String field) {
        return (String) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Integer getIntegerByField(String field) {
        return (Integer) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Long getLongByField(String field) {
        return (Long) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Boolean getBooleanByField(String field) {
        return (Boolean) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Short getShortByField(String field) {
        return (Short) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Byte getByteByField(String field) {
        return (Byte) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Double getDoubleByField(String field) {
        return (Double) getValue(fieldIndex(field));
    }

    @Override
    public @Nullable Float getFloatByField(String field) {
        return (Float) getValue(fieldIndex(field));
    }

    @Override
    public byte @Nullable [] getBinaryByField(String field) {
        return (byte[]) getValue(fieldIndex(field));
    }

    @Override
    public List<Object> getValues() {
        List<Object> values = list;
        if (values == null) {
            values = guarded(new Values(emitted));
            // Another thread that reads this tuple must not see a list that is half built.
            VarHandle.storeStoreFence();
            list = values;
        }
        return values;
    }

    @Override
    public Fields getFields() {
        return source.fields();
    }

    @Override
    public List<Object> select(Fields selector) {
        List<Object> selected = new ArrayList<>(selector.size());
        for (int i = 0; i < selector.size(); i++) {
            selected.add(getValueByField(selector.get(i)));
        }
        return selected;
    }

    @Override
    public GlobalStreamId getSourceGlobalStreamId() {
        return new GlobalStreamId(getSourceComponent(), getSourceStreamId());
    }

    @Override
    public String getSourceComponent() {
        return source.component();
    }

    @Override
    public int getSourceTask() {
        return source.task();
    }

    @Override
    public String getSourceStreamId() {
        return source.stream();
    }

    @Override
    public MessageId getMessageId() {
        return source instanceof HandMadeSource state ? state.messageId : MessageId.makeUnanchored();
    }

    @Override
    public GeneralTopologyContext getContext() {
        return source.context();
    }

    /** What {@link #setProcessSampleStartTime} stored, or null. */
    public @Nullable Long getProcessSampleStartTime() {
        return source instanceof HandMadeSource state ? state.processSampleStartTime : null;
    }

    /** Stores when processing began. Only on a tuple from a public constructor. */
    public void setProcessSampleStartTime(long millis) {
        handMade().processSampleStartTime = millis;
    }

    /** What {@link #setExecuteSampleStartTime} stored, or null. */
    public @Nullable Long getExecuteSampleStartTime() {
        return source instanceof HandMadeSource state ? state.executeSampleStartTime : null;
    }

    /** Stores when execution began. Only on a tuple from a public constructor. */
    public void setExecuteSampleStartTime(long millis) {
        handMade().executeSampleStartTime = millis;
    }

    /** XORs an edge id into the ack value. Only on a tuple from a public constructor. */
    public void updateAckVal(long edge) {
        handMade().ackValue ^= edge;
    }

    /** The XOR of what {@link #updateAckVal} was given. */
    public long getAckVal() {
        return source instanceof HandMadeSource state ? state.ackValue : 0;
    }

    @Override
    public String toString() {
        return "source: " + getSourceComponent() + ":" + getSourceTask() + ", stream: " + getSourceStreamId() + ", id: "
                + getMessageId() + ", " + (list == null ? Arrays.toString(emitted) : list);
    }

    private List<Object> guarded(List<Object> values) {
        return source.context().doSanityCheck() ? Collections.unmodifiableList(values) : values;
    }

    private HandMadeSource handMade() {
        if (source instanceof HandMadeSource state) {
            return state;
        }
        throw new UnsupportedOperationException(
                "The engine times and tracks the tuples that it delivers; use the collector to anchor and ack");
    }
}
