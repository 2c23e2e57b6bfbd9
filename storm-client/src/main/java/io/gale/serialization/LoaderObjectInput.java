package io.gale.serialization;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;

/** Java deserialization that finds classes with a given loader, and bounds lengths as {@link ValueInput} does. */
public class LoaderObjectInput extends ObjectInputStream {
    /** A sparse hash table asks for up to eight slots for an entry. */
    private static final int ELEMENTS_PER_BYTE = 2;

    private final ClassLoader loader;
    private final long mostElements;
    private long unclaimedElements;

    public LoaderObjectInput(byte[] bytes, ClassLoader loader) throws IOException {
        super(new ByteArrayInputStream(bytes));
        this.loader = loader;
        mostElements = (long) ELEMENTS_PER_BYTE * bytes.length;
        unclaimedElements = mostElements + ValueInput.ELEMENTS_WITHOUT_BYTES;
        // Merged, so that a filter which the operator has set for the JVM still holds.
        setObjectInputFilter(ObjectInputFilter.merge(this::claim, getObjectInputFilter()));
    }

    /** The stream makes what this throws the cause of an {@code InvalidClassException}. */
    private ObjectInputFilter.Status claim(ObjectInputFilter.FilterInfo next) {
        unclaimedElements -= Math.max(0, next.arrayLength());
        // Collections.nCopies asks as for an Object[], and has no bytes for its elements.
        if (unclaimedElements < 0 || (next.arrayLength() > mostElements && next.serialClass() != Object[].class)) {
            throw ValueInput.overclaim(next.arrayLength(), "which is more than its bytes and this heap allow");
        }
        return ObjectInputFilter.Status.UNDECIDED;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        try {
            return Class.forName(description.getName(), false, loader);
        } catch (ClassNotFoundException e) {
            return super.resolveClass(description); // knows the primitive types
        }
    }
}
