package io.gale.cli.top;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.thrift.TBase;
import org.apache.storm.thrift.TFieldIdEnum;
import org.apache.storm.thrift.meta_data.FieldMetaData;

/** A Thrift struct as maps and lists for JSON. Thrift's own JSON would give enums and booleans as numbers. */
final class ThriftFields {
    private static final Pattern UNDERSCORE = Pattern.compile("_(.)");

    private ThriftFields() {}

    /** Returns the fields that are set, named in camel case. */
    static <T extends TBase<T, F>, F extends TFieldIdEnum> Map<String, Object> of(TBase<T, F> struct) {
        @SuppressWarnings("unchecked") // a struct's first type argument is its own class
        Class<T> type = (Class<T>) struct.getClass();
        Map<String, Object> fields = new LinkedHashMap<>();
        for (F field : FieldMetaData.getStructMetaDataMap(type).keySet()) {
            if (struct.isSet(field)) {
                String name = UNDERSCORE
                        .matcher(field.getFieldName())
                        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
                fields.put(name, plain(struct.getFieldValue(field)));
            }
        }
        return fields;
    }

    private static Object plain(Object value) {
        if (value instanceof TBase<?, ?> struct) {
            return of(struct);
        }
        return value instanceof List<?> items
                ? items.stream().map(ThriftFields::plain).toList()
                : value;
    }
}
