package io.gale.engine.tuple;

/** What a message about a tree says. Ackers get all four kinds, and spouts the last three. */
public enum AckKind {
    /** A spout has started the tree, with these edges. */
    INIT(0, "__ack_init"),
    /** To an acker: these edges have opened or closed. To a spout: the tree is complete. */
    ACK(1, "__ack_ack"),
    FAIL(2, "__ack_fail"),
    RESET_TIMEOUT(3, "__ack_reset_timeout");

    private static final AckKind[] BY_CODE = values();

    private final int code;
    private final String stream;

    AckKind(int code, String stream) {
        this.code = code;
        this.stream = stream;
    }

    /** From 0 to 3. */
    public int code() {
        return code;
    }

    /** The name under which Storm's statistics show these messages. */
    public String stream() {
        return stream;
    }

    /** This kind and a root, in one word. */
    public long pack(long root) {
        return ((long) code << RootIds.BITS) | root;
    }

    public static AckKind of(long packed) {
        return BY_CODE[(int) (packed >>> RootIds.BITS)];
    }

    public static long root(long packed) {
        return packed & ((1L << RootIds.BITS) - 1);
    }
}
