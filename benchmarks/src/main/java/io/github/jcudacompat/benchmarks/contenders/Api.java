package io.github.jcudacompat.benchmarks.contenders;

/** The contenders, as a benchmark's parameter. The class path decides whose legacy API it is. */
public enum Api {
    LEGACY,
    FACADE,
    JAVACPP,
    C;

    public Contender open(int operands, int length) {
        return switch (this) {
            case LEGACY -> new LegacyApi(operands, length);
            case FACADE -> new Facade(operands, length);
            case JAVACPP -> new JavaCpp(operands, length);
            case C -> new PlainC(operands, length);
        };
    }
}
