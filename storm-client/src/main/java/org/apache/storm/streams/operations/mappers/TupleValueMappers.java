package org.apache.storm.streams.operations.mappers;

import io.gale.streams.value.Parts;
import org.apache.storm.streams.tuple.Tuple10;
import org.apache.storm.streams.tuple.Tuple3;
import org.apache.storm.streams.tuple.Tuple4;
import org.apache.storm.streams.tuple.Tuple5;
import org.apache.storm.streams.tuple.Tuple6;
import org.apache.storm.streams.tuple.Tuple7;
import org.apache.storm.streams.tuple.Tuple8;
import org.apache.storm.streams.tuple.Tuple9;
import org.apache.storm.tuple.Tuple;

/** Mappers that take the values at given positions of a tuple, from 0, as a typed group. */
public final class TupleValueMappers {
    private TupleValueMappers() {}

    /** Takes three values. */
    public static <T1, T2, T3> TupleValueMapper<Tuple3<T1, T2, T3>> of(int index1, int index2, int index3) {
        return input -> new Tuple3<>(at(input, index1), at(input, index2), at(input, index3));
    }

    /** Takes four values. */
    public static <T1, T2, T3, T4> TupleValueMapper<Tuple4<T1, T2, T3, T4>> of(
            int index1, int index2, int index3, int index4) {
        return input -> new Tuple4<>(at(input, index1), at(input, index2), at(input, index3), at(input, index4));
    }

    /** Takes five values. */
    public static <T1, T2, T3, T4, T5> TupleValueMapper<Tuple5<T1, T2, T3, T4, T5>> of(
            int index1, int index2, int index3, int index4, int index5) {
        return input -> new Tuple5<>(
                at(input, index1), at(input, index2), at(input, index3), at(input, index4), at(input, index5));
    }

    /** Takes six values. */
    public static <T1, T2, T3, T4, T5, T6> TupleValueMapper<Tuple6<T1, T2, T3, T4, T5, T6>> of(
            int index1, int index2, int index3, int index4, int index5, int index6) {
        return input -> new Tuple6<>(
                at(input, index1),
                at(input, index2),
                at(input, index3),
                at(input, index4),
                at(input, index5),
                at(input, index6));
    }

    /** Takes seven values. */
    public static <T1, T2, T3, T4, T5, T6, T7> TupleValueMapper<Tuple7<T1, T2, T3, T4, T5, T6, T7>> of(
            int index1, int index2, int index3, int index4, int index5, int index6, int index7) {
        return input -> new Tuple7<>(
                at(input, index1),
                at(input, index2),
                at(input, index3),
                at(input, index4),
                at(input, index5),
                at(input, index6),
                at(input, index7));
    }

    /** Takes eight values. */
    public static <T1, T2, T3, T4, T5, T6, T7, T8> TupleValueMapper<Tuple8<T1, T2, T3, T4, T5, T6, T7, T8>> of(
            int index1, int index2, int index3, int index4, int index5, int index6, int index7, int index8) {
        return input -> new Tuple8<>(
                at(input, index1),
                at(input, index2),
                at(input, index3),
                at(input, index4),
                at(input, index5),
                at(input, index6),
                at(input, index7),
                at(input, index8));
    }

    /** Takes nine values. */
    public static <T1, T2, T3, T4, T5, T6, T7, T8, T9> TupleValueMapper<Tuple9<T1, T2, T3, T4, T5, T6, T7, T8, T9>> of(
            int index1,
            int index2,
            int index3,
            int index4,
            int index5,
            int index6,
            int index7,
            int index8,
            int index9) {
        return input -> new Tuple9<>(
                at(input, index1),
                at(input, index2),
                at(input, index3),
                at(input, index4),
                at(input, index5),
                at(input, index6),
                at(input, index7),
                at(input, index8),
                at(input, index9));
    }

    /** Takes ten values. */
    public static <T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>
            TupleValueMapper<Tuple10<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>> of(
                    int index1,
                    int index2,
                    int index3,
                    int index4,
                    int index5,
                    int index6,
                    int index7,
                    int index8,
                    int index9,
                    int index10) {
        return input -> new Tuple10<>(
                at(input, index1),
                at(input, index2),
                at(input, index3),
                at(input, index4),
                at(input, index5),
                at(input, index6),
                at(input, index7),
                at(input, index8),
                at(input, index9),
                at(input, index10));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // The caller of of() says what its tuples hold.
    private static <T> T at(Tuple input, int index) {
        return Parts.cast(input.getValue(index));
    }
}
