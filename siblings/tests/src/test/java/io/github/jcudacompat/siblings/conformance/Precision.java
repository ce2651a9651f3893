package io.github.jcudacompat.siblings.conformance;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;
import jcuda.cudaDataType;

/** One member of a family of functions: makes its operands, calls it, and compares its results. */
enum Precision {
    S(cudaDataType.CUDA_R_32F),
    D(cudaDataType.CUDA_R_64F),
    C(cudaDataType.CUDA_C_32F),
    Z(cudaDataType.CUDA_C_64F);

    /** What lies between the columns of a matrix, where no routine may write. */
    private static final double PADDING = -77;

    private static final Pattern ALTERNATIVES = Pattern.compile("\\{(\\w*),(\\w*)}");

    final int type;

    Precision(int type) {
        this.type = type;
    }

    boolean isComplex() {
        return this == C || this == Z;
    }

    Precision real() {
        return this == S || this == C ? S : D;
    }

    int bytes() {
        return (real() == S ? Float.BYTES : Double.BYTES) * (isComplex() ? 2 : 1);
    }

    /** Multiples of 1/64 that are not zero, and so exact in every precision. */
    Matrix random(int rows, int cols, int seed) {
        Random random = new Random(seed);
        Matrix.Elements part = (i, j) -> (1 + random.nextInt(64)) / (random.nextBoolean() ? 64.0 : -64.0);
        return new Matrix(rows, cols, part, isComplex() ? part : (i, j) -> 0);
    }

    /** About a third is filled, but nothing of row 1 and column 2. */
    Matrix sparse(int rows, int cols, int seed) {
        return random(rows, cols, seed)
                .where((i, j) -> i != 1 && j != 2 && new SplittableRandom(seed + 31L * i + 1009L * j).nextInt(5) < 2);
    }

    /** Hermitian and positive definite. */
    Matrix definite(int order, int seed) {
        Matrix square = random(order, order, seed);
        return square.plus(square.adjoint()).plus(Matrix.identity(order).scaled(3 * order));
    }

    /** The same with zeros. */
    Matrix sparseDefinite(int order, int seed) {
        return definite(order, seed).where((i, j) -> Math.abs(i - j) <= 1 || (i * j + i + j) % 3 == 0);
    }

    Pointer host(Matrix matrix) {
        double[] parts = IntStream.range(0, matrix.re.length)
                .boxed()
                .flatMapToDouble(
                        i -> isComplex() ? DoubleStream.of(matrix.re[i], matrix.im[i]) : DoubleStream.of(matrix.re[i]))
                .toArray();
        ByteBuffer bytes = ByteBuffer.allocate(matrix.re.length * bytes()).order(ByteOrder.nativeOrder());
        for (double part : parts) {
            if (real() == S) {
                bytes.putFloat((float) part);
            } else {
                bytes.putDouble(part);
            }
        }
        return Pointer.to(bytes.array());
    }

    Pointer upload(Matrix matrix) {
        return Placement.holding(host(matrix), matrix.re.length, bytes());
    }

    Pointer upload(Matrix matrix, int leading) {
        return upload(matrix.transposed()
                .beside(Matrix.of(matrix.cols, leading - matrix.rows, (i, j) -> PADDING))
                .transposed());
    }

    /** Room for a result, which holds no zeros. */
    Pointer room(int rows, int cols) {
        return upload(Matrix.of(rows, cols, (i, j) -> PADDING));
    }

    Matrix download(Pointer device, int rows, int cols) {
        cudaDeviceSynchronize();
        return of(rows * cols == 0 ? new byte[0] : DeviceMemory.read(device, rows * cols * bytes()), rows, cols);
    }

    Matrix download(Pointer device, int rows, int cols, int leading) {
        Matrix whole = download(device, leading, cols);
        check(Matrix.of(leading - rows, cols, (i, j) -> PADDING), whole.part(rows, 0, leading - rows, cols));
        return whole.part(0, 0, rows, cols);
    }

    Matrix of(byte[] bytes, int rows, int cols) {
        ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        IntToDoubleFunction part = offset -> real() == S ? view.getFloat(offset) : view.getDouble(offset);
        return new Matrix(
                rows,
                cols,
                (i, j) -> part.applyAsDouble((j * rows + i) * bytes()),
                (i, j) -> isComplex() ? part.applyAsDouble((j * rows + i) * bytes() + bytes() / 2) : 0);
    }

    void check(Matrix expected, Matrix actual) {
        assertEquals(List.of(expected.rows, expected.cols), List.of(actual.rows, actual.cols));
        double largest = DoubleStream.concat(Arrays.stream(expected.re), Arrays.stream(expected.im))
                .map(Math::abs)
                .max()
                .orElse(0);
        double tolerance = (real() == S ? 1e-4 : 1e-11) * Math.max(largest, 1);
        assertArrayEquals(expected.re, actual.re, tolerance, "real parts");
        assertArrayEquals(expected.im, actual.im, tolerance, "imaginary parts");
    }

    void check(Matrix expected, Pointer device) {
        check(expected, download(device, expected.rows, expected.cols));
    }

    /**
     * Calls its member of a family, and returns the status.
     *
     * @param name has {@code ?} for its letter, and {@code {real,complex}} for a part that differs
     * @param arguments lists are spread out. A matrix of one element is a scalar, by value or on the host
     */
    int call(Class<?> entry, String name, Object... arguments) {
        String function = ALTERNATIVES.matcher(name.replace("?", name())).replaceAll(isComplex() ? "$2" : "$1");
        Object[] given = Stream.of(arguments).flatMap(Precision::spread).toArray();
        for (Method method : entry.getMethods()) {
            if (method.getName().equals(function) && method.getParameterCount() == given.length) {
                try {
                    return (int) method.invoke(
                            null,
                            IntStream.range(0, given.length)
                                    .mapToObj(i -> as(method.getParameterTypes()[i], given[i]))
                                    .toArray());
                } catch (InvocationTargetException e) {
                    throw (RuntimeException) e.getCause();
                } catch (IllegalArgumentException | IllegalAccessException otherOverload) {
                    continue;
                }
            }
        }
        throw new AssertionError("There is no " + function + " for " + Arrays.toString(given));
    }

    private static Stream<?> spread(Object argument) {
        return argument instanceof List<?> list ? list.stream().flatMap(Precision::spread) : Stream.of(argument);
    }

    private Object as(Class<?> type, Object argument) {
        if (!(argument instanceof Matrix scalar)) {
            return type == float.class && argument instanceof Double number ? (Object) number.floatValue() : argument;
        }
        return switch (type.getSimpleName()) {
            case "Pointer" -> host(scalar);
            case "cuComplex" -> cuComplex.cuCmplx((float) scalar.re[0], (float) scalar.im[0]);
            case "cuDoubleComplex" -> cuDoubleComplex.cuCmplx(scalar.re[0], scalar.im[0]);
            default -> as(type, scalar.re[0]);
        };
    }
}
