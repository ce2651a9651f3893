package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.Status;

/** The type of a routine's elements, by BLAS's letter for it. */
enum ElementType {
    S(Float.BYTES, CUDA_R_32F),
    D(Double.BYTES, CUDA_R_64F),
    C(2 * Float.BYTES, CUDA_C_32F),
    Z(2 * Double.BYTES, CUDA_C_64F);

    private final int bytes;
    private final int dataType;
    private final String letter = name().toLowerCase(Locale.ROOT);

    ElementType(int bytes, int dataType) {
        this.bytes = bytes;
        this.dataType = dataType;
    }

    /** That of a routine such as {@code sgemm}. In a few names the type of the result comes first. */
    static ElementType ofRoutine(String name) {
        boolean second =
                name.charAt(0) == 'i' || name.startsWith("dz") || name.equals("scasum") || name.equals("scnrm2");
        return values()["sdcz".indexOf(name.charAt(second ? 1 : 0))];
    }

    /** That of some {@code cudaDataType}s, which must all be the same. */
    static ElementType ofTypes(int... types) {
        return Stream.of(values())
                .filter(precision -> IntStream.of(types).allMatch(type -> type == precision.dataType))
                .findFirst()
                .orElseThrow(() -> Status.NOT_SUPPORTED.because("the CPU back end computes in real or complex float or"
                        + " double, and does not mix types, but was given the cudaDataTypes "
                        + Arrays.toString(types)));
    }

    int bytes() {
        return bytes;
    }

    int dataType() {
        return dataType;
    }

    String letter() {
        return letter;
    }

    boolean isComplex() {
        return this == C || this == Z;
    }

    ElementType real() {
        return this == S || this == C ? S : D;
    }

    /** Reads the real part of a number. */
    double get(long address) {
        return real() == S ? memory().getFloat(address) : memory().getDouble(address);
    }

    double getImaginary(long address) {
        return isComplex() ? get(address + bytes / 2) : 0;
    }

    boolean isZero(long address) {
        return get(address) == 0 && getImaginary(address) == 0;
    }

    /** Writes a number. A real one has no use for the second part. */
    void put(long address, double real, double imaginary) {
        if (isComplex()) {
            real().put(address, real, 0);
            real().put(address + bytes / 2, imaginary, 0);
        } else if (this == S) {
            memory().putFloat(address, (float) real);
        } else {
            memory().putDouble(address, real);
        }
    }
}
