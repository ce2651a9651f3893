package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.jcusparse.JCusparse.cusparseSetMatIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseSetStream;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of cuSPARSE and cuSOLVER. Their work is on a stream that does not wait for the default one. */
@Conformance
abstract class WithHandles {
    final cudaStream_t stream = new cudaStream_t();
    final cusparseHandle sparse = new cusparseHandle();
    final Precision p;
    final Matrix alpha;
    final Matrix beta;
    private final Deque<Runnable> cleanups = new ArrayDeque<>();

    WithHandles(Precision precision) {
        this.p = precision;
        this.alpha = precision.random(1, 1, 1);
        this.beta = precision.random(1, 1, 2).scaled(2);
    }

    @BeforeEach
    void createSparseHandle() {
        owned(stream, made -> cudaStreamCreateWithFlags(made, cudaStreamNonBlocking), JCuda::cudaStreamDestroy);
        owned(sparse, JCusparse::cusparseCreate, JCusparse::cusparseDestroy);
        cusparseSetStream(sparse, stream);
    }

    @AfterEach
    void destroyAll() {
        cudaDeviceSynchronize();
        cleanups.forEach(Runnable::run);
    }

    <T> T owned(T blank, Consumer<T> create, Consumer<T> destroy) {
        create.accept(blank);
        cleanups.push(() -> destroy.accept(blank));
        return blank;
    }

    /** Calls a function of cuSPARSE that takes the handle first. */
    int sparse(String name, Object... arguments) {
        return p.call(JCusparse.class, "cusparse" + name, sparse, Arrays.asList(arguments));
    }

    cusparseMatDescr general(int base) {
        cusparseMatDescr description =
                owned(new cusparseMatDescr(), JCusparse::cusparseCreateMatDescr, JCusparse::cusparseDestroyMatDescr);
        cusparseSetMatIndexBase(description, base);
        return description;
    }

    static Pointer workspace(Consumer<long[]> size) {
        return DeviceMemory.zeroed(longOf(size));
    }

    static Pointer smallWorkspace(Consumer<int[]> size) {
        return DeviceMemory.zeroed(intOf(size));
    }

    static int countOf(Consumer<Pointer> call) {
        return intOf(count -> call.accept(Pointer.to(count)));
    }

    /** {@code alpha * product + beta * old}. */
    Matrix updated(Matrix product, Matrix old) {
        return product.scaled(alpha).plus(old.scaled(beta));
    }
}
