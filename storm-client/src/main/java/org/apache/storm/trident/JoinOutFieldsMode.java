package org.apache.storm.trident;

/** The order of a join's output. */
public enum JoinOutFieldsMode {
    /** The key once, then each side's other fields. */
    COMPACT,
    /** All fields of each side, as they came. */
    PRESERVE
}
