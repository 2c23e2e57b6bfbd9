package org.apache.storm.trident.operation.builtin;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.tuple.TridentTuple;

/** Adds up the first field. Whole numbers give a Long, or a BigInteger beyond that; others a Double or a BigDecimal. */
public class Sum implements CombinerAggregator<Number> {
    private static final long serialVersionUID = 1L;

    @Override
    public Number init(TridentTuple tuple) {
        return (Number) tuple.get(0);
    }

    @Override
    public Number combine(Number val1, Number val2) {
        if (val1 instanceof BigDecimal || val2 instanceof BigDecimal) {
            return new BigDecimal(val1.toString()).add(new BigDecimal(val2.toString()));
        }
        if (isFloating(val1) || isFloating(val2)) {
            return val1.doubleValue() + val2.doubleValue();
        }
        if (!(val1 instanceof BigInteger || val2 instanceof BigInteger)) {
            long sum = val1.longValue() + val2.longValue();
            if (((val1.longValue() ^ sum) & (val2.longValue() ^ sum)) >= 0) {
                return sum;
            }
        }
        BigInteger sum = new BigInteger(val1.toString()).add(new BigInteger(val2.toString()));
        return sum.bitLength() < Long.SIZE ? Long.valueOf(sum.longValue()) : sum;
    }

    @Override
    public Number zero() {
        return 0;
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }
}
