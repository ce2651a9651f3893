package jcuda.compat.internal.link;

/** The types that travel between Java and C. A pointer is a {@link #LONG}. */
public enum CType {
    VOID(void.class, 0),
    INT(int.class, 0),
    LONG(long.class, 0),
    FLOAT(float.class, 0),
    DOUBLE(double.class, 0),
    /** Two floats. Platforms pass structs of floats and of integers in different registers. */
    COMPLEX(long.class, 1),
    DOUBLE_COMPLEX(long.class, 2),
    STRUCT24(long.class, 3),
    STRUCT32(long.class, 4),
    STRUCT64(long.class, 8);

    private final Class<?> carrier;
    private final int words;

    CType(Class<?> carrier, int words) {
        this.carrier = carrier;
        this.words = words;
    }

    public Class<?> carrier() {
        return carrier;
    }

    /** Whether this is a struct that travels by value. Java gives its address, and the linker copies it. */
    public boolean isStruct() {
        return words > 0;
    }

    /** The size of a struct in 64-bit words. */
    public int words() {
        return words;
    }
}
