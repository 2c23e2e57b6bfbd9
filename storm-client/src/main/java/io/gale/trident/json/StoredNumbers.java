package io.gale.trident.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** JSON forgets a number's type: a small Long comes back as an Integer. This gives it back, where nothing is lost. */
public final class StoredNumbers {
    private StoredNumbers() {}

    /** The stored value in the type of the sample, if both are numbers and it fits. Otherwise it is unchanged. */
    public static Object like(@Nullable Object sample, Object stored) {
        if (!(sample instanceof Number)
                || !(stored instanceof Number number)
                || sample.getClass() == stored.getClass()) {
            return stored;
        }
        // JSON does keep whole numbers apart from the others, so 4.0 was never a Long.
        if (!Double.isFinite(number.doubleValue()) || (hasFraction(number) && !hasFraction(sample))) {
            return stored;
        }
        BigDecimal exact = new BigDecimal(number.toString());
        Number converted = convert(exact, sample);
        return converted != null
                        && Double.isFinite(converted.doubleValue())
                        && new BigDecimal(converted.toString()).compareTo(exact) == 0
                ? converted
                : stored;
    }

    private static boolean hasFraction(Object number) {
        return number instanceof Double || number instanceof Float || number instanceof BigDecimal;
    }

    private static @Nullable Number convert(BigDecimal value, Object sample) {
        if (sample instanceof Long) {
            return value.longValue();
        }
        if (sample instanceof Double) {
            return value.doubleValue();
        }
        if (sample instanceof Float) {
            return value.floatValue();
        }
        if (sample instanceof Short) {
            return value.shortValue();
        }
        if (sample instanceof Byte) {
            return value.byteValue();
        }
        if (sample instanceof BigInteger) {
            return value.toBigInteger();
        }
        return sample instanceof BigDecimal ? value : null;
    }
}
