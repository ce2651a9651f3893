package jcuda;

/** The sizes of Java's primitive types and of a pointer, in bytes. */
public class Sizeof {
    public static final int BYTE = 1;
    public static final int CHAR = 2;
    public static final int SHORT = 2;
    public static final int INT = 4;
    public static final int FLOAT = 4;
    public static final int LONG = 8;
    public static final int DOUBLE = 8;

    /** Always 8, since CUDA needs a 64-bit process. Like upstream's, it is not inlined into callers. */
    public static final int POINTER = pointerBytes();

    private Sizeof() {}

    private static int pointerBytes() {
        return Long.BYTES;
    }
}
