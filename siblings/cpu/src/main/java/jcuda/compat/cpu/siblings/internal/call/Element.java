package jcuda.compat.cpu.siblings.internal.call;

import static jcuda.cudaDataType.CUDA_C_16BF;
import static jcuda.cudaDataType.CUDA_C_16F;
import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_16BF;
import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_32I;
import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.cudaDataType.CUDA_R_8I;

import java.util.Arrays;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.arguments.DataTypes;
import jcuda.cudaDataType;

/** The types of number that the CPU back end computes with. */
public enum Element {
    S(CUDA_R_32F, Encoding.FLOAT),
    D(CUDA_R_64F, Encoding.DOUBLE),
    C(CUDA_C_32F, Encoding.FLOAT),
    Z(CUDA_C_64F, Encoding.DOUBLE),
    HALF(CUDA_R_16F, Encoding.HALF),
    COMPLEX_HALF(CUDA_C_16F, Encoding.HALF),
    BFLOAT16(CUDA_R_16BF, Encoding.BFLOAT16),
    COMPLEX_BFLOAT16(CUDA_C_16BF, Encoding.BFLOAT16),
    INT(CUDA_R_32I, Encoding.INT),
    BYTE(CUDA_R_8I, Encoding.BYTE);

    private final int dataType;
    private final Encoding encoding;

    Element(int dataType, Encoding encoding) {
        this.dataType = dataType;
        this.encoding = encoding;
    }

    public static Element of(int dataType) {
        return among(Stream.of(values()), dataType);
    }

    /** The same for a routine that has only the four types of LAPACK. */
    public static Element ofLapack(int dataType) {
        return among(Stream.of(S, D, C, Z), dataType);
    }

    private static Element among(Stream<Element> types, int dataType) {
        return types.filter(each -> each.dataType == dataType)
                .findFirst()
                .orElseThrow(() ->
                        Status.NOT_SUPPORTED.because("this routine does not take " + cudaDataType.stringFor(dataType)));
    }

    public int dataType() {
        return dataType;
    }

    public int bytes() {
        return DataTypes.sizeOf(dataType);
    }

    public boolean isComplex() {
        return DataTypes.isComplex(dataType);
    }

    public Element real() {
        return switch (this) {
            case C -> S;
            case Z -> D;
            case COMPLEX_HALF -> HALF;
            case COMPLEX_BFLOAT16 -> BFLOAT16;
            default -> this;
        };
    }

    /** The type of the scalars that go with it, where a routine takes no type to compute in. */
    public Element scale() {
        return real() == D ? this : isComplex() ? C : S;
    }

    /** Reads storage whose range has been checked into part of the values. */
    public void read(long storage, Values values, int first, int count) {
        int parts = isComplex() ? 2 : 1;
        double[] numbers = encoding.read(storage, count * parts);
        for (int i = 0; i < count; i++) {
            values.set(first + i, numbers[i * parts], isComplex() ? numbers[2 * i + 1] : 0);
        }
    }

    public Values read(long storage, int count) {
        Values values = new Values(count, isComplex());
        read(storage, values, 0, count);
        return values;
    }

    public void write(long storage, Values values, int first, int count) {
        double[] doubles = new double[isComplex() ? 2 * count : count];
        Arrays.setAll(
                doubles,
                i -> !isComplex()
                        ? values.re(first + i)
                        : i % 2 == 0 ? values.re(first + i / 2) : values.im(first + i / 2));
        encoding.write(storage, doubles);
    }
}
