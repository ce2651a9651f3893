package jcuda.compat.ptx.internal.syntax;

/** A variable in any state space, or a numbered run of registers. */
public final class Variable implements Symbol {
    /**
     * The type of a variable, as its declaration gives it.
     *
     * @param lanes the length of a vector, or 1
     */
    public record Layout(Space space, Type type, int lanes, int alignment, boolean managed) {}

    private final String name;
    private final Layout layout;
    private final Linkage linkage;
    private final long bytes;
    private final InitialValue initialValue;
    private final int line;

    public Variable(String name, Layout layout, Linkage linkage, long bytes, InitialValue initialValue, int line) {
        this.name = name;
        this.layout = layout;
        this.linkage = linkage;
        this.bytes = bytes;
        this.initialValue = initialValue;
        this.line = line;
    }

    /** One that the compiler needs for itself, to pass a value in a call. */
    public static Variable parameter(int bytes) {
        Layout layout = new Layout(Space.PARAM, Type.B8, 1, Long.BYTES, false);
        return new Variable("", layout, Linkage.PRIVATE, bytes, InitialValue.NONE, 0);
    }

    @Override
    public String name() {
        return name;
    }

    public Layout layout() {
        return layout;
    }

    public Space space() {
        return layout.space();
    }

    @Override
    public Linkage linkage() {
        return linkage;
    }

    /** It is 0 for an array of unknown size. */
    public long bytes() {
        return bytes;
    }

    public InitialValue initialValue() {
        return initialValue;
    }

    public int line() {
        return line;
    }

    /** The first offset from this one on at which it may lie. */
    public long alignedFrom(long offset) {
        return (offset + layout.alignment() - 1) & -layout.alignment();
    }
}
