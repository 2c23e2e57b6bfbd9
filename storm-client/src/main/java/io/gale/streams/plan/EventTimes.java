package io.gale.streams.plan;

import io.gale.streams.plan.Action.Cut;
import io.gale.streams.plan.Action.Read;
import io.gale.streams.run.Form;
import java.util.List;
import java.util.Objects;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.utils.Utils;

/** The fields of spouts that hold event times. They travel beside the values, through every operation. */
final class EventTimes {
    private EventTimes() {}

    /** The fields that some window needs, apart from those that tuples have anyway. */
    static List<String> fieldsToCarry(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> node.action instanceof Cut)
                .map(cut -> WindowScopes.window(cut).getTimestampField())
                .filter(Objects::nonNull)
                .filter(field -> !Form.PAIR.fields().contains(field))
                .distinct()
                .toList();
    }

    /** Checks that every value of a node has a time in this field. */
    static void require(String field, Node node, WindowScopes scopes) {
        Window<?, ?> earlier = scopes.windowAt(node);
        if (earlier != null && earlier.getTimestampField() != null) {
            return;
        }
        if (node.action instanceof Read read) {
            OutputFieldsGetter declared = new OutputFieldsGetter();
            read.spout().declareOutputFields(declared);
            StreamInfo stream = declared.getFieldsDeclaration().get(Utils.DEFAULT_STREAM_ID);
            List<String> fields = stream == null ? List.of() : stream.get_output_fields();
            if (!fields.contains(field)) {
                throw new IllegalArgumentException("A window takes its time from the field '" + field + "', but "
                        + read.spout().getClass().getName() + " feeds it and emits only " + fields
                        + ". Name one of those in withTimestampField.");
            }
        }
        node.inputs.forEach(input -> require(field, input, scopes));
    }
}
