package io.gale.check;

/**
 * A reference from code to a class or to one of its members.
 *
 * @param owner the class that the code names, which may only inherit the member
 * @param asInterface whether a call was compiled for an interface
 */
record Use(Kind kind, String owner, Signature member, boolean asInterface) {
    enum Kind {
        /** In the declaration of a field or method. Reflection, and so serialization, loads it. */
        DECLARED,
        /** In a catch clause. The verifier loads it with the class. */
        CAUGHT,
        /** In a cast, a test or an array. */
        NAMED,
        /** As {@code Some.class}, from which anyone may make an instance. */
        LITERAL,
        NEW,
        /** The interface of a lambda, with the method that the lambda implements. */
        LAMBDA,
        READ,
        READ_STATIC,
        WRITE,
        WRITE_STATIC,
        CALL,
        CALL_STATIC
    }

    static Use ofClass(Kind kind, String owner) {
        return new Use(kind, owner, Signature.NONE, false);
    }

    boolean isOfMember() {
        return kind != Kind.LAMBDA && !member.equals(Signature.NONE);
    }

    boolean isStatic() {
        return kind == Kind.READ_STATIC || kind == Kind.WRITE_STATIC || kind == Kind.CALL_STATIC;
    }

    boolean writes() {
        return kind == Kind.WRITE || kind == Kind.WRITE_STATIC;
    }
}
