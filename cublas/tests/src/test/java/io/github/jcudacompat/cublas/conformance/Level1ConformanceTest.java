package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jcuda.Pointer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
class Level1ConformanceTest extends BlasRoutines {
    private Dense x;
    private Dense y;
    private Operand onX;
    private Operand onY;

    @BeforeEach
    void uploadVectors() {
        x = random(N, 1);
        y = random(N, 1);
        onX = vector(x, 2);
        onY = vector(y, 3);
    }

    @Test
    void axpyWithANegativeIncrement() {
        call("axpy", N, alpha, vector(x, -2), onY);
        onY.assertHolds(x.times(alpha).plus(y));
    }

    @Test
    void scal() {
        call("scal", N, alpha, onX);
        call(realOrComplex("", realLetter()) + "scal", N, 3.0, onY);

        onX.assertHolds(x.times(alpha));
        onY.assertHolds(y.times(Complex.real(3)));
    }

    @Test
    void swapAndCopy() {
        call("swap", N, onX, onY);
        onX.assertHolds(y);
        onY.assertHolds(x);

        call("copy", N, onX, onY);
        onY.assertHolds(y);
    }

    @Test
    void dot() {
        byte[] result = new byte[precision.bytes()];
        for (int mirror : mirrors()) {
            call(realOrComplex("dot", mirror == CUBLAS_OP_T ? "dotu" : "dotc"), N, onX, onY, result);
            precision.assertClose(x.op(mirror).times(y).values(), result);
        }
    }

    @Test
    void norms() {
        String prefix = precision.real() + realOrComplex("", letter());
        byte[] result = new byte[precision.real().bytes()];

        callNamed(prefix + "nrm2", N, onX, result);
        assertReal(length(x), result);

        callNamed(prefix + "asum", N, onX, result);
        assertReal(x.values().stream().mapToDouble(Complex::taxicab).sum(), result);
    }

    /** The 64-bit forms always fail in upstream. */
    @Test
    @Tag(Conformance.CORRECTED)
    void extremesAreCountedFromOne() {
        List<Double> magnitudes = x.values().stream().map(Complex::taxicab).toList();

        assertEquals(1 + magnitudes.indexOf(Collections.max(magnitudes)), index("I" + letter() + "amax", N, onX));
        assertEquals(1 + magnitudes.indexOf(Collections.min(magnitudes)), index("I" + letter() + "amin", N, onX));
        assertEquals(
                1 + magnitudes.indexOf(Collections.max(magnitudes)),
                index("IamaxEx", N, onX.pointer(), precision.dataType(), 2));
    }

    /** cuBLAS crashes on a complex double that is not aligned to 16 bytes, as half of those in Java arrays are. */
    @Test
    @Tag(Conformance.CORRECTED)
    void scalarMayLieAnywhereInAnArray() {
        for (int offset : new int[] {0, 8}) {
            byte[] scalar = ByteBuffer.allocate(offset + precision.bytes())
                    .put(offset, precision.encode(List.of(alpha)))
                    .array();
            call("scal", N, Pointer.to(scalar).withByteOffset(offset), onX);
        }
        onX.assertHolds(x.times(alpha).times(alpha));
    }

    @Test
    void rot() {
        call("rot", N, onX, onY, 0.6, alpha);
        assertRotated(0.6, alpha);
    }

    @Test
    void rotWithARealSine() {
        call(realOrComplex("", realLetter()) + "rot", N, onX, onY, 0.6, 0.8);
        assertRotated(0.6, Complex.real(0.8));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void rotg() {
        byte[] a = precision.encode(List.of(Complex.real(3)));
        byte[] cosine = new byte[precision.real().bytes()];
        byte[] sine = new byte[precision.bytes()];

        call("rotg", a, Complex.real(4), cosine, sine);

        precision.assertClose(List.of(Complex.real(5)), a);
        assertReal(0.6, cosine);
        precision.assertClose(List.of(Complex.real(0.8)), sine);
    }

    @Test
    void modifiedRotationZeroesTheSecondComponent() {
        Precision real = precision.real();
        Storage single = Storage.vector(1, 1);
        Operand first = Operand.upload(real, Dense.identity(1).times(Complex.real(3)), single);
        Operand second = Operand.upload(real, Dense.identity(1).times(Complex.real(2)), single);
        byte[] rotated = real.encode(List.of(Complex.real(3)));
        byte[] parameters = new byte[5 * real.bytes()];

        callNamed(real + "rotmg", 1.0, 1.0, rotated, 2.0, parameters);
        callNamed(real + "rotm", 1, first, second, parameters);

        real.assertClose(real.decode(rotated), first.download());
        assertReal(0, second.download());
    }

    @Test
    void routinesThatTakeTheTypeAsAnArgument() {
        int type = precision.dataType();
        byte[] dot = new byte[precision.bytes()];
        byte[] norm = new byte[precision.real().bytes()];

        callNamed("DotcEx", N, onX.pointer(), type, 2, onY.pointer(), type, 3, dot, type, type);
        callNamed(
                "Nrm2Ex",
                N,
                onX.pointer(),
                type,
                2,
                norm,
                precision.real().dataType(),
                precision.real().dataType());
        callNamed("AxpyEx", N, alpha, type, onX.pointer(), type, 2, onY.pointer(), type, 3, type);
        callNamed("ScalEx", N, beta, type, onX.pointer(), type, 2, type);

        precision.assertClose(x.op(CUBLAS_OP_C).times(y).values(), dot);
        assertReal(length(x), norm);
        onY.assertHolds(x.times(alpha).plus(y));
        onX.assertHolds(x.times(beta));
    }

    @Test
    void rotThatTakesTheTypeAsAnArgument() {
        int type = precision.dataType();
        callNamed("RotEx", N, onX.pointer(), type, 2, onY.pointer(), type, 3, 0.6, alpha, type, type);
        assertRotated(0.6, alpha);
    }

    @Test
    void scalarsMayLieOnTheDevice() {
        cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
        Pointer scalar = DeviceMemory.holding(precision.encode(List.of(alpha)));

        call("axpy", N, scalar, onX, onY);
        call(realOrComplex("dot", "dotu"), N, onX, onX, scalar);

        onY.assertHolds(x.times(alpha).plus(y));
        precision.assertClose(x.op(CUBLAS_OP_T).times(x).values(), DeviceMemory.read(scalar, precision.bytes()));
    }

    private void assertRotated(double cosine, Complex sine) {
        Complex c = Complex.real(cosine);
        onX.assertHolds(x.times(c).plus(y.times(sine)));
        onY.assertHolds(y.times(c).plus(x.times(sine.conjugate().times(Complex.real(-1)))));
    }

    private void assertReal(double expected, byte[] actual) {
        precision.real().assertClose(List.of(Complex.real(expected)), actual);
    }

    private long index(String routine, Object... arguments) {
        int[] narrowResult = {0};
        long[] wideResult = {0};
        Object result = wide ? wideResult : Pointer.to(narrowResult);
        callNamed(
                routine, Stream.concat(Stream.of(arguments), Stream.of(result)).toArray());
        return wide ? wideResult[0] : narrowResult[0];
    }

    private static double length(Dense vector) {
        return Math.sqrt(vector.op(CUBLAS_OP_C).times(vector).at(0, 0).re());
    }

    private String letter() {
        return precision.name().toLowerCase(Locale.ROOT);
    }

    private String realLetter() {
        return precision.real().name().toLowerCase(Locale.ROOT);
    }
}
