package java.lang.foreign;

public interface ValueLayout extends MemoryLayout {
    AddressLayout ADDRESS = absent();
    OfByte JAVA_BYTE = absent();
    OfInt JAVA_INT = absent();
    OfInt JAVA_INT_UNALIGNED = absent();
    OfLong JAVA_LONG = absent();
    OfLong JAVA_LONG_UNALIGNED = absent();
    OfFloat JAVA_FLOAT = absent();
    OfDouble JAVA_DOUBLE = absent();

    interface OfByte extends ValueLayout {}

    interface OfInt extends ValueLayout {}

    interface OfLong extends ValueLayout {}

    interface OfFloat extends ValueLayout {}

    interface OfDouble extends ValueLayout {}

    @SuppressWarnings("TypeParameterUnusedInFormals")
    private static <T> T absent() {
        throw new AssertionError();
    }
}
