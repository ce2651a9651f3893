package jcuda.jcufft;

/** The layouts that {@code cufftSetCompatibilityMode} chose from, before CUDA removed it. */
public class cufftCompatibility {
    public static final int CUFFT_COMPATIBILITY_NATIVE = 0;
    public static final int CUFFT_COMPATIBILITY_FFTW_PADDING = 1;
    public static final int CUFFT_COMPATIBILITY_FFTW_ASYMMETRIC = 2;
    public static final int CUFFT_COMPATIBILITY_FFTW_ALL = 3;

    private cufftCompatibility() {}

    /** Returns the name of the constant that has the two lowest bits. */
    public static String stringFor(int mode) {
        return switch (mode & CUFFT_COMPATIBILITY_FFTW_ALL) {
            case CUFFT_COMPATIBILITY_FFTW_PADDING -> "CUFFT_COMPATIBILITY_FFTW_PADDING ";
            case CUFFT_COMPATIBILITY_FFTW_ASYMMETRIC -> "CUFFT_COMPATIBILITY_FFTW_ASYMMETRIC ";
            case CUFFT_COMPATIBILITY_FFTW_ALL -> "CUFFT_COMPATIBILITY_FFTW_ALL";
            default -> mode == CUFFT_COMPATIBILITY_NATIVE ? "CUFFT_COMPATIBILITY_NATIVE" : "";
        };
    }
}
