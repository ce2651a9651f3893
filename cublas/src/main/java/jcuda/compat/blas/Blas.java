package jcuda.compat.blas;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.jcublas.cublasHandle;

/**
 * The everyday routines of cuBLAS, on {@code Memory<float[]>} and {@code Memory<double[]>}. Memory is a vector, and a
 * {@link Matrix} is a view of memory. A scalar is a number, which is rounded to the operands' precision, or memory
 * of one element, which is read when the routine runs.
 *
 * <p>A routine that returns a number waits for it. The others only enqueue their work. A result that shares
 * elements with what is read for it throws {@link IllegalArgumentException}, except where a routine allows that.
 */
public final class Blas implements AutoCloseable {
    private final Device device;
    private final SharedHandle handle;
    private final VectorRoutines vectors;
    private final MatrixRoutines matrices;

    private Blas(Device device, SharedHandle handle) {
        this.device = device;
        this.handle = handle;
        this.vectors = new VectorRoutines(device, handle);
        this.matrices = new MatrixRoutines(device, handle);
    }

    /** Makes a handle, which closing the device closes too. */
    public static Blas open(Device device) {
        return new Blas(device, SharedHandle.create(FacadeAccess.INSTANCE.contextOf(device)));
    }

    /** Borrows a handle of that device from legacy code, with its stream. Closing the result does not destroy it. */
    public static Blas wrap(Device device, cublasHandle handle) {
        return new Blas(
                device,
                SharedHandle.borrow(FacadeAccess.INSTANCE.contextOf(device), Objects.requireNonNull(handle, "handle")));
    }

    /** Borrows the handle with this address. */
    public static Blas wrap(Device device, long address) {
        return wrap(device, HandleLookup.found(new cublasHandle(), address));
    }

    /** Chooses the stream for its later work. At first that is the default stream. */
    public void setStream(CudaStream stream) {
        handle.setStream(stream);
    }

    /** Returns whether its routines may use atomics, which are faster but make results vary from run to run. */
    public AtomicsMode atomicsMode() {
        return AtomicsMode.of(handle.configure("cublasGetAtomicsMode", CublasApi::cublasGetAtomicsMode));
    }

    /** Allows or forbids atomics. */
    public void setAtomicsMode(AtomicsMode mode) {
        handle.configure("cublasSetAtomicsMode", (cublas, h, slot) -> cublas.cublasSetAtomicsMode(h, mode.value()));
    }

    /** Returns which shortcuts in precision its routines may take. */
    public MathMode mathMode() {
        return MathMode.of(math() & MathMode.MASK);
    }

    /** Returns the flags that go with its math mode. */
    public EnumSet<MathFlag> mathFlags() {
        return MathFlag.fromMask(math() & ~MathMode.MASK);
    }

    /** Sets the math mode, without flags. */
    public void setMathMode(MathMode mode) {
        setMathMode(mode, Set.of());
    }

    /** Sets the math mode and its flags. */
    public void setMathMode(MathMode mode, Set<MathFlag> flags) {
        int math = mode.value() | MathFlag.toMask(flags);
        handle.configure("cublasSetMathMode", (cublas, h, slot) -> cublas.cublasSetMathMode(h, math));
    }

    /** {@code y = alpha x + y}. The two may be the same vector. */
    public <A> void axpy(double alpha, Memory<A> x, Memory<A> y) {
        vectors.axpy(Scalar.of(alpha), x, y);
    }

    /** The same with alpha on the device. */
    public <A> void axpy(Memory<A> alpha, Memory<A> x, Memory<A> y) {
        vectors.axpy(Scalar.of(alpha), x, y);
    }

    /** {@code x = alpha x}. */
    public <A> void scal(double alpha, Memory<A> x) {
        vectors.scal(Scalar.of(alpha), x);
    }

    /** The same with alpha on the device. */
    public <A> void scal(Memory<A> alpha, Memory<A> x) {
        vectors.scal(Scalar.of(alpha), x);
    }

    /** Returns the dot product. */
    public <A> double dot(Memory<A> x, Memory<A> y) {
        return vectors.toHost(VectorRoutines.dot(x, y));
    }

    /** Enqueues the same, and leaves the result on the device. */
    public <A> void dot(Memory<A> x, Memory<A> y, Memory<A> result) {
        vectors.toDevice(VectorRoutines.dot(x, y), result);
    }

    /** Returns the Euclidean length. */
    public <A> double nrm2(Memory<A> x) {
        return vectors.toHost(VectorRoutines.nrm2(x));
    }

    /** Enqueues the same, and leaves the result on the device. */
    public <A> void nrm2(Memory<A> x, Memory<A> result) {
        vectors.toDevice(VectorRoutines.nrm2(x), result);
    }

    /** Returns the sum of the magnitudes. */
    public <A> double asum(Memory<A> x) {
        return vectors.toHost(VectorRoutines.asum(x));
    }

    /** Enqueues the same, and leaves the result on the device. */
    public <A> void asum(Memory<A> x, Memory<A> result) {
        vectors.toDevice(VectorRoutines.asum(x), result);
    }

    /** Returns the index of the first element of the greatest magnitude. It counts from 0, or is -1 if x is empty. */
    public <A> long iamax(Memory<A> x) {
        return vectors.iamax(x) - 1;
    }

    /** Enqueues the same, and leaves the result on the device. There it counts from 1, as cuBLAS writes it. */
    public <A> void iamaxFromOne(Memory<A> x, Memory<long[]> result) {
        vectors.iamax(x, result);
    }

    /** {@code y = alpha A x + beta y}. With a beta of 0, y need not have values. */
    public <A> void gemv(double alpha, Matrix<A> a, Memory<A> x, double beta, Memory<A> y) {
        matrices.gemv(Scalar.of(alpha), a, x, Scalar.of(beta), y);
    }

    /** The same with alpha and beta on the device. */
    public <A> void gemv(Memory<A> alpha, Matrix<A> a, Memory<A> x, Memory<A> beta, Memory<A> y) {
        matrices.gemv(Scalar.of(alpha), a, x, Scalar.of(beta), y);
    }

    /** {@code A = alpha x y^T + A}. */
    public <A> void ger(double alpha, Memory<A> x, Memory<A> y, Matrix<A> a) {
        matrices.ger(Scalar.of(alpha), x, y, a);
    }

    /** The same with alpha on the device. */
    public <A> void ger(Memory<A> alpha, Memory<A> x, Memory<A> y, Matrix<A> a) {
        matrices.ger(Scalar.of(alpha), x, y, a);
    }

    /** {@code C = alpha A B + beta C}, in any mix of layouts. With a beta of 0, C need not have values. */
    public <A> void gemm(double alpha, Matrix<A> a, Matrix<A> b, double beta, Matrix<A> c) {
        matrices.gemm(Scalar.of(alpha), new GemmOperands(a, b, c), Scalar.of(beta));
    }

    /** The same with alpha and beta on the device. */
    public <A> void gemm(Memory<A> alpha, Matrix<A> a, Matrix<A> b, Memory<A> beta, Matrix<A> c) {
        matrices.gemm(Scalar.of(alpha), new GemmOperands(a, b, c), Scalar.of(beta));
    }

    /**
     * Does {@code gemm} for each position of three lists, in one call. The matrices of a list must agree in shape,
     * layout and stride. Unless they are also evenly spaced in memory, it waits for the device.
     */
    public <A> void gemmBatched(double alpha, List<Matrix<A>> a, List<Matrix<A>> b, double beta, List<Matrix<A>> c) {
        gemmBatched(Scalar.of(alpha), a, b, Scalar.of(beta), c);
    }

    /** The same with alpha and beta on the device. */
    public <A> void gemmBatched(
            Memory<A> alpha, List<Matrix<A>> a, List<Matrix<A>> b, Memory<A> beta, List<Matrix<A>> c) {
        gemmBatched(Scalar.of(alpha), a, b, Scalar.of(beta), c);
    }

    /** {@code C = alpha A A^T + beta C}, on one triangle of C. The other stays as it is. */
    public <A> void syrk(FillMode triangle, double alpha, Matrix<A> a, double beta, Matrix<A> c) {
        matrices.syrk(triangle, Scalar.of(alpha), a, Scalar.of(beta), c);
    }

    /** The same with alpha and beta on the device. */
    public <A> void syrk(FillMode triangle, Memory<A> alpha, Matrix<A> a, Memory<A> beta, Matrix<A> c) {
        matrices.syrk(triangle, Scalar.of(alpha), a, Scalar.of(beta), c);
    }

    /**
     * Replaces B by the X that solves {@code A X = alpha B}, or with A on the right {@code X A = alpha B}. Only one
     * triangle of A is read. That is the triangle of the view, so the transpose of a lower one is {@code UPPER}.
     */
    public <A> void trsm(SideMode side, FillMode triangle, DiagType diagonal, double alpha, Matrix<A> a, Matrix<A> b) {
        matrices.trsm(side, triangle, diagonal, Scalar.of(alpha), a, b);
    }

    /** The same with alpha on the device. */
    public <A> void trsm(
            SideMode side, FillMode triangle, DiagType diagonal, Memory<A> alpha, Matrix<A> a, Matrix<A> b) {
        matrices.trsm(side, triangle, diagonal, Scalar.of(alpha), a, b);
    }

    /** {@code C = alpha A + beta B}. C may be A or B. With a beta of 0 it copies A, also into another layout. */
    public <A> void geam(double alpha, Matrix<A> a, double beta, Matrix<A> b, Matrix<A> c) {
        matrices.geam(Scalar.of(alpha), a, Scalar.of(beta), b, c);
    }

    /** The same with alpha and beta on the device. */
    public <A> void geam(Memory<A> alpha, Matrix<A> a, Memory<A> beta, Matrix<A> b, Matrix<A> c) {
        matrices.geam(Scalar.of(alpha), a, Scalar.of(beta), b, c);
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

    private int math() {
        return handle.configure("cublasGetMathMode", CublasApi::cublasGetMathMode);
    }

    private <A> void gemmBatched(Scalar alpha, List<Matrix<A>> a, List<Matrix<A>> b, Scalar beta, List<Matrix<A>> c) {
        if (a.size() != c.size() || b.size() != c.size()) {
            throw new IllegalArgumentException(
                    "A batch cannot have " + a.size() + " of A, " + b.size() + " of B and " + c.size() + " of C");
        }
        handle.requireOpen();
        if (!c.isEmpty()) {
            List<GemmOperands> batch = IntStream.range(0, c.size())
                    .mapToObj(i -> new GemmOperands(a.get(i), b.get(i), c.get(i)))
                    .toList();
            new GemmBatch(device, handle, batch).multiply(alpha, beta);
        }
    }
}
