package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Innards;
import jcuda.compat.internal.marshal.Handles;
import jcuda.jcublas.cublasHandle;

/**
 * The everyday routines of cuBLAS, on {@code Memory<float[]>} and {@code Memory<double[]>}. Memory is a vector, and a
 * {@link Matrix} is a view of memory. Scalars are rounded to the operands' precision.
 *
 * <p>A routine that returns a number waits for it. The others only enqueue their work.
 */
public final class Blas implements AutoCloseable {
    private final Device device;
    private final Handle handle;

    private Blas(Device device, Handle handle) {
        this.device = device;
        this.handle = handle;
    }

    /** Makes a handle, which closing the device closes too. */
    public static Blas open(Device device) {
        return new Blas(device, Handle.create(Innards.contextOf(device)));
    }

    /** Borrows a handle of that device from legacy code, with its stream. Closing the result does not destroy it. */
    public static Blas wrap(Device device, cublasHandle handle) {
        return new Blas(device, Handle.borrow(Innards.contextOf(device), Objects.requireNonNull(handle, "handle")));
    }

    /** Borrows the handle with this address. */
    public static Blas wrap(Device device, long address) {
        return wrap(device, Handles.found(new cublasHandle(), address));
    }

    /** Chooses the stream for its later work. At first that is the default stream. */
    public void setStream(CudaStream stream) {
        handle.setStream(stream);
    }

    /** Returns whether its routines may use atomics, which are faster but make results vary from run to run. */
    public AtomicsMode atomicsMode() {
        int[] mode = {0};
        handle.run("cublasGetAtomicsMode", (cublas, h, frame) -> {
            long result = frame.slot();
            int status = cublas.cublasGetAtomicsMode(h, result);
            mode[0] = memory().getInt(result);
            return status;
        });
        return AtomicsMode.of(mode[0]);
    }

    /** Allows or forbids atomics. */
    public void setAtomicsMode(AtomicsMode mode) {
        handle.run("cublasSetAtomicsMode", (cublas, h, frame) -> cublas.cublasSetAtomicsMode(h, mode.value()));
    }

    /** {@code y = alpha x + y}. */
    public <A> void axpy(double alpha, Memory<A> x, Memory<A> y) {
        Precision precision = ofEqualLength(x, y);
        handle.compute(
                precision.function("axpy"),
                List.of(x, y),
                (cublas, h, frame) -> precision
                        .<Routines.Axpy>pick(cublas::cublasSaxpy_v2_64, cublas::cublasDaxpy_v2_64)
                        .call(h, x.length(), precision.scalar(frame, alpha), x.address(), 1, y.address(), 1));
    }

    /** {@code x = alpha x}. */
    public <A> void scal(double alpha, Memory<A> x) {
        Precision precision = Precision.of(device, List.of(x));
        handle.compute(
                precision.function("scal"),
                List.of(x),
                (cublas, h, frame) -> precision
                        .<Routines.Scal>pick(cublas::cublasSscal_v2_64, cublas::cublasDscal_v2_64)
                        .call(h, x.length(), precision.scalar(frame, alpha), x.address(), 1));
    }

    /** Returns the dot product. */
    public <A> double dot(Memory<A> x, Memory<A> y) {
        Precision precision = ofEqualLength(x, y);
        return reduce(
                precision,
                "dot",
                List.of(x, y),
                (cublas, result) -> precision
                        .<Routines.Dot>pick(cublas::cublasSdot_v2_64, cublas::cublasDdot_v2_64)
                        .call(handle.address(), x.length(), x.address(), 1, y.address(), 1, result));
    }

    /** Returns the Euclidean length. */
    public <A> double nrm2(Memory<A> x) {
        Precision precision = Precision.of(device, List.of(x));
        return reduce(
                precision,
                "nrm2",
                List.of(x),
                (cublas, result) -> precision
                        .<Routines.Nrm2>pick(cublas::cublasSnrm2_v2_64, cublas::cublasDnrm2_v2_64)
                        .call(handle.address(), x.length(), x.address(), 1, result));
    }

    /** {@code y = alpha A x + beta y}. With a beta of 0, y need not have values. */
    public <A> void gemv(double alpha, Matrix<A> a, Memory<A> x, double beta, Memory<A> y) {
        Precision precision = Precision.of(device, List.of(a.memory(), x, y));
        if (x.length() != a.columns() || y.length() != a.rows()) {
            throw new IllegalArgumentException(
                    "A " + a + " times " + x.length() + " elements does not give " + y.length());
        }
        Product<A> product = Product.of(a, Matrix.columnMajor(x, a.columns(), 1), Matrix.columnMajor(y, a.rows(), 1));
        if (a.columns() == 0) {
            // BLAS's gemv does nothing here, and not even scales y.
            new Products<A>(device, handle, alpha, beta).multiply(product);
            return;
        }
        Matrix<A> stored = a.layout() == Layout.COLUMN_MAJOR ? a : a.transposed();
        handle.compute(
                precision.function("gemv"),
                List.of(a.memory(), x, y),
                (cublas, h, frame) -> precision
                        .<Routines.Gemv>pick(cublas::cublasSgemv_v2, cublas::cublasDgemv_v2)
                        .call(
                                h,
                                a.operation(),
                                stored.rows(),
                                stored.columns(),
                                precision.scalar(frame, alpha),
                                a.memory().address(),
                                a.stride(),
                                x.address(),
                                1,
                                precision.scalar(frame, beta),
                                y.address(),
                                1));
    }

    /** {@code C = alpha A B + beta C}, in any mix of layouts. With a beta of 0, C need not have values. */
    public <A> void gemm(double alpha, Matrix<A> a, Matrix<A> b, double beta, Matrix<A> c) {
        new Products<A>(device, handle, alpha, beta).multiply(Product.of(a, b, c));
    }

    /**
     * Does {@link #gemm} for each position of three lists, in one call. The matrices of a list must agree in shape,
     * layout and stride. Unless they are also evenly spaced in memory, it waits for the device.
     */
    public <A> void gemmBatched(double alpha, List<Matrix<A>> a, List<Matrix<A>> b, double beta, List<Matrix<A>> c) {
        if (a.size() != c.size() || b.size() != c.size()) {
            throw new IllegalArgumentException(
                    "A batch cannot have " + a.size() + " of A, " + b.size() + " of B and " + c.size() + " of C");
        }
        handle.requireOpen();
        if (!c.isEmpty()) {
            new Products<A>(device, handle, alpha, beta)
                    .multiplyAll(IntStream.range(0, c.size())
                            .mapToObj(i -> Product.of(a.get(i), b.get(i), c.get(i)))
                            .toList());
        }
    }

    /** Returns its handle in C, which is valid while this is open. */
    public long address() {
        return handle.address();
    }

    /** Returns the same handle for legacy code, which must not destroy it. */
    public cublasHandle toLegacy() {
        return handle.toLegacy();
    }

    /** Destroys the handle, unless it is borrowed. */
    @Override
    public void close() {
        handle.close();
    }

    private <A> Precision ofEqualLength(Memory<A> x, Memory<A> y) {
        if (x.length() != y.length()) {
            throw new IllegalArgumentException(
                    "The vectors differ in length: x has " + x.length() + " elements, and y has " + y.length());
        }
        return Precision.of(device, List.of(x, y));
    }

    private double reduce(Precision precision, String routine, List<Memory<?>> operands, Calls.Getter<CublasApi> call) {
        double[] value = {0};
        handle.compute(precision.function(routine), operands, (cublas, h, frame) -> {
            long result = frame.slot();
            int status = call.get(cublas, result);
            value[0] = precision.read(result);
            return status;
        });
        return value[0];
    }
}
