package jcuda.compat.ptx.internal.syntax;

/** A label in a function's code. */
public final class Target implements Symbol, Line {
    private final String name;

    public Target(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }
}
