package jcuda.compat.cpu.siblings.internal.call;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.DataTypes;
import jcuda.cudaDataType;

/** The types of number that the CPU back end computes with. */
public enum Element {
    S(CUDA_R_32F),
    D(CUDA_R_64F),
    C(CUDA_C_32F),
    Z(CUDA_C_64F);

    private final int dataType;

    Element(int dataType) {
        this.dataType = dataType;
    }

    public static Element of(int dataType) {
        return Stream.of(values())
                .filter(each -> each.dataType == dataType)
                .findFirst()
                .orElseThrow(() -> Status.NOT_SUPPORTED.because(cudaDataType.stringFor(dataType) + " needs a GPU"));
    }

    public int dataType() {
        return dataType;
    }

    public int bytes() {
        return DataTypes.sizeOf(dataType);
    }

    public boolean isComplex() {
        return this == C || this == Z;
    }

    public Element real() {
        return this == S || this == C ? S : D;
    }

    /** Reads storage whose range has been checked into part of the values. */
    public void read(long storage, Values values, int first, int count) {
        int parts = isComplex() ? 2 : 1;
        float[] floats = real() == S ? ArrayArguments.refill(storage, null, new float[count * parts]) : new float[0];
        double[] doubles =
                real() == D ? ArrayArguments.refill(storage, null, new double[count * parts]) : new double[0];
        IntToDoubleFunction part = real() == S ? i -> floats[i] : i -> doubles[i];
        for (int i = 0; i < count; i++) {
            values.set(first + i, part.applyAsDouble(i * parts), isComplex() ? part.applyAsDouble(2 * i + 1) : 0);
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
        float[] floats = new float[real() == S ? doubles.length : 0];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) doubles[i];
        }
        ArrayArguments.write("the CPU back end", "values", real() == S ? floats : doubles, doubles.length, storage);
    }
}
