package io.github.jcudacompat.benchmarks.contenders;

/** The contenders, as a benchmark's parameter. */
public enum Api {
    LEGACY("Legacy API"),
    FACADE("Facade"),
    UPSTREAM("JCuda"),
    JAVACPP("JavaCPP"),
    C("C");

    private final String title;

    Api(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public Contender open(int operands, int length) {
        return switch (this) {
            case LEGACY -> new LegacyApi(operands, length);
            case FACADE -> new Facade(operands, length);
            case UPSTREAM -> (Contender) UpstreamLoader.newInstance(LegacyApi.class, operands, length);
            case JAVACPP -> new JavaCpp(operands, length);
            case C -> new PlainC(operands, length);
        };
    }
}
