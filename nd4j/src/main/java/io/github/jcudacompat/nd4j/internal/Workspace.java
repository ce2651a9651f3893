package io.github.jcudacompat.nd4j.internal;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaError;
import org.jspecify.annotations.Nullable;

/**
 * What one operation has on the device. nd4j's arrays live in the host's memory, so nothing stays there afterwards.
 * Workspaces are pooled and not kept by threads, so that there are only as many as operations have run at once.
 */
final class Workspace {
    /** Saves most operations their allocations, which take longer than they do. */
    private static final int SCRATCH_BYTES = 8 << 20;

    /** That of {@code cudaMalloc}. cuBLAS chooses its kernels by alignment, and so its rounding. */
    private static final int ALIGNMENT = 256;

    private static final Deque<Workspace> IDLE = new ConcurrentLinkedDeque<>();
    private static volatile @Nullable DeviceContext context;

    final cublasHandle handle = new cublasHandle();
    private final Pointer scratch = allocation(SCRATCH_BYTES);
    private final List<Pointer> allocations = new ArrayList<>();
    private long used;

    private Workspace() {
        try {
            blas(JCublas2.cublasCreate(handle));
        } catch (CudaException e) {
            JCuda.cudaFree(scratch);
            throw e;
        }
    }

    /** Runs the work on the first device, and leaves the thread's own context as it is. */
    static void run(Consumer<Workspace> work) {
        context().run(frame -> {
            Workspace idle = IDLE.poll();
            Workspace workspace = idle == null ? new Workspace() : idle;
            try {
                work.accept(workspace);
            } finally {
                workspace.release();
            }
        });
    }

    private static DeviceContext context() {
        DeviceContext known = context;
        if (known == null) {
            // Threads that race here retain the same context.
            known = DeviceContext.primary(0);
            context = known;
        }
        return known;
    }

    Pointer allocate(long bytes) {
        if (used + bytes > SCRATCH_BYTES) {
            Pointer large = allocation(bytes);
            allocations.add(large);
            return large;
        }
        Pointer next = scratch.withByteOffset(used);
        used += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
        return next;
    }

    Pointer upload(Operand operand) {
        return upload(operand.read());
    }

    Pointer upload(ByteBuffer packed) {
        Pointer target = allocate(packed.capacity());
        runtime(JCuda.cudaMemcpy(target, Pointer.toBuffer(packed), packed.capacity(), cudaMemcpyHostToDevice));
        return target;
    }

    void download(Pointer source, Operand operand) {
        ByteBuffer packed = operand.room();
        download(source, packed);
        operand.commit(packed);
    }

    void download(Pointer source, ByteBuffer packed) {
        runtime(JCuda.cudaMemcpy(Pointer.toBuffer(packed), source, packed.capacity(), cudaMemcpyDeviceToHost));
    }

    private void release() {
        try {
            allocations.forEach(JCuda::cudaFree);
        } finally {
            allocations.clear();
            used = 0;
            IDLE.push(this);
        }
    }

    private static Pointer allocation(long bytes) {
        Pointer memory = new Pointer();
        runtime(JCuda.cudaMalloc(memory, bytes));
        return memory;
    }

    static void blas(int status) {
        check(status, cublasStatus::stringFor);
    }

    private static void runtime(int status) {
        check(status, cudaError::stringFor);
    }

    /** The application may have turned JCuda's exceptions off. */
    static void check(int status, IntFunction<String> names) {
        if (status != 0) {
            throw new CudaException(names.apply(status));
        }
    }
}
