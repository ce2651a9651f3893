package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_LOWER;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_LEFT;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_RIGHT;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The base of the BLAS tests, which runs each of them in all four precisions, with 32-bit and with 64-bit sizes. It
 * calls the routines by name, so that one test serves all eight.
 */
@ParameterizedClass(name = "{0}, 64-bit sizes: {1}")
@CsvSource({"S,false", "D,false", "C,false", "Z,false", "S,true", "D,true", "C,true", "Z,true"})
abstract class BlasRoutines {
    static final int M = 5;
    static final int N = 7;
    static final int K = 3;
    static final List<Integer> OPERATIONS = List.of(CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C);
    static final List<Integer> TRIANGLES = List.of(CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER);
    static final List<Integer> SIDES = List.of(CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT);

    private static final Map<String, Method> METHODS = Arrays.stream(JCublas2.class.getMethods())
            .collect(Collectors.toMap(Method::getName, method -> method, (a, b) -> a));

    @Parameter(0)
    Precision precision;

    @Parameter(1)
    boolean wide;

    final cublasHandle handle = new cublasHandle();
    Complex alpha;
    Complex beta;

    private final Random random = new Random(7);

    @BeforeEach
    void createHandle() {
        cublasCreate(handle);
        alpha = new Complex(1.5, precision.isComplex() ? -0.5 : 0);
        beta = new Complex(-2, precision.isComplex() ? 0.25 : 0);
    }

    @AfterEach
    void destroyHandle() {
        cublasDestroy(handle);
    }

    Dense random(int rows, int cols) {
        return Dense.of(
                rows,
                cols,
                (row, col) ->
                        new Complex(random.nextDouble(-2, 2), precision.isComplex() ? random.nextDouble(-2, 2) : 0));
    }

    Operand upload(Dense matrix, Storage storage) {
        return Operand.upload(precision, matrix, storage);
    }

    Operand matrix(Dense matrix) {
        return upload(matrix, Storage.general(matrix));
    }

    Operand vector(Dense column, int increment) {
        return upload(column, Storage.vector(column.rows(), increment));
    }

    /** {@code alpha product + beta addend}. */
    Dense scaledSum(Dense product, Dense addend) {
        return product.times(alpha).plus(addend.times(beta));
    }

    /** Picks the name or the constant for the real precisions or for the complex ones. */
    <T> T realOrComplex(T real, T complex) {
        return precision.isComplex() ? complex : real;
    }

    /** The operations under which a matrix can be its own mirror image: symmetric, and for complex ones Hermitian. */
    List<Integer> mirrors() {
        return realOrComplex(List.of(CUBLAS_OP_T), List.of(CUBLAS_OP_T, CUBLAS_OP_C));
    }

    /** Calls a routine such as {@code gemm} in this test's precision. */
    void call(String routine, Object... arguments) {
        callNamed(precision + routine, arguments);
    }

    /**
     * Calls a routine such as {@code Isamax}, in its 64-bit form if the test asks for that and there is one. An operand
     * stands for its pointer and its stride, a {@link Complex} or {@link Double} for a scalar on the host, and a byte
     * array for a pointer to it.
     */
    void callNamed(String routine, Object... arguments) {
        List<Object> expanded = new ArrayList<>(List.of(handle));
        for (Object argument : arguments) {
            if (argument instanceof Operand operand) {
                expanded.add(operand.pointer());
                if (operand.storage().stride() != 0) {
                    expanded.add(operand.storage().stride());
                }
            } else if (argument instanceof Complex scalar) {
                expanded.add(hostScalar(precision.encode(List.of(scalar))));
            } else if (argument instanceof Double scalar) {
                expanded.add(Pointer.to(precision.real().encode(List.of(Complex.real(scalar)))));
            } else {
                expanded.add(argument instanceof byte[] bytes ? Pointer.to(bytes) : argument);
            }
        }
        try {
            assertEquals(CUBLAS_STATUS_SUCCESS, method("cublas" + routine).invoke(null, expanded.toArray()));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(routine + " failed: " + e.getCause(), e.getCause());
        }
    }

    // Upstream hands cuBLAS the array itself, in which a complex double may be misaligned.
    private Pointer hostScalar(byte[] bytes) {
        return precision == Precision.Z
                ? Pointer.to(ByteBuffer.allocateDirect(bytes.length).put(bytes))
                : Pointer.to(bytes);
    }

    private Method method(String name) {
        Stream<String> wideNames = Stream.of(name + "_v2_64", name + "_64", name.replace("_new", "_64_new"));
        return Stream.concat(wide ? wideNames : Stream.empty(), Stream.of(name))
                .map(METHODS::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no " + name));
    }
}
