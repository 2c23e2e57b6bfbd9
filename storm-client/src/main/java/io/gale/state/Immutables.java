package io.gale.state;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** Knows which values cannot be changed in place, and so need no copy and no second look. */
public final class Immutables {
    private static final Set<Class<?>> KNOWN = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class);

    private static final ClassValue<Boolean> VERDICTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isImmutable(type, new HashSet<>());
        }
    };

    private Immutables() {}

    public static boolean includes(Object value) {
        return VERDICTS.get(value.getClass());
    }

    private static boolean isImmutable(Class<?> type, Set<Class<?>> recordsSeen) {
        if (type.isRecord()) {
            return !recordsSeen.add(type)
                    || Arrays.stream(type.getRecordComponents())
                            .allMatch(component -> isImmutable(component.getType(), recordsSeen));
        }
        return type.isPrimitive()
                || KNOWN.contains(type)
                || Enum.class.isAssignableFrom(type)
                || (!type.isArray() && type.getPackageName().equals("java.time"));
    }
}
