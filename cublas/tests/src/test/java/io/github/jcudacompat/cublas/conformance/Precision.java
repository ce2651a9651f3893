package io.github.jcudacompat.cublas.conformance;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import jcuda.Sizeof;

/** The four element types of BLAS. */
enum Precision {
    S(Sizeof.FLOAT, false, CUDA_R_32F),
    D(Sizeof.DOUBLE, false, CUDA_R_64F),
    C(Sizeof.FLOAT, true, CUDA_C_32F),
    Z(Sizeof.DOUBLE, true, CUDA_C_64F);

    private final int realBytes;
    private final boolean complex;
    private final int dataType;

    Precision(int realBytes, boolean complex, int dataType) {
        this.realBytes = realBytes;
        this.complex = complex;
        this.dataType = dataType;
    }

    boolean isComplex() {
        return complex;
    }

    int dataType() {
        return dataType;
    }

    Precision real() {
        return realBytes == Sizeof.FLOAT ? S : D;
    }

    int bytes() {
        return complex ? 2 * realBytes : realBytes;
    }

    byte[] encode(List<Complex> values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.size() * bytes()).order(ByteOrder.nativeOrder());
        for (Complex value : values) {
            for (double part : complex ? new double[] {value.re(), value.im()} : new double[] {value.re()}) {
                if (realBytes == Sizeof.FLOAT) {
                    bytes.putFloat((float) part);
                } else {
                    bytes.putDouble(part);
                }
            }
        }
        return bytes.array();
    }

    List<Complex> decode(byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content).order(ByteOrder.nativeOrder());
        List<Complex> values = new ArrayList<>();
        while (bytes.hasRemaining()) {
            values.add(new Complex(part(bytes), complex ? part(bytes) : 0));
        }
        return values;
    }

    void assertClose(List<Complex> expected, byte[] content) {
        List<Complex> actual = decode(content);
        double tolerance = realBytes == Sizeof.FLOAT ? 1e-4 : 1e-11;
        assertEquals(expected.size(), actual.size());
        for (int i = 0; i < actual.size(); i++) {
            double allowed = tolerance * (1 + expected.get(i).taxicab());
            assertEquals(expected.get(i).re(), actual.get(i).re(), allowed, "real part of element " + i);
            assertEquals(expected.get(i).im(), actual.get(i).im(), allowed, "imaginary part of element " + i);
        }
    }

    private double part(ByteBuffer bytes) {
        return realBytes == Sizeof.FLOAT ? bytes.getFloat() : bytes.getDouble();
    }
}
