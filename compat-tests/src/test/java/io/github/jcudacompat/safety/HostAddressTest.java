package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertEventually;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAllocManaged;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasSasum;
import static jcuda.jcublas.JCublas2.cublasSetVector;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Outcome;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.sweep.Canaries;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUhostFn;
import jcuda.driver.CUmemAttach_flags;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaMemcpyKind;
import org.junit.jupiter.api.Test;

/** An address that the host will follow is judged by what is there. */
@Conformance
class HostAddressTest extends InOwnContext {
    private final cublasHandle handle = new cublasHandle();

    @Test
    void failedAllocationWithAnOffsetIsRefused() {
        Pointer beyond = new Pointer().withByteOffset(1 << 20);
        cublasCreate(handle);

        assertInvalid("The pointer is blank", () -> cuMemcpyHtoD(memory, beyond, BYTES));
        assertInvalid("cannot write", () -> cudaMemcpy(beyond, memory, BYTES, cudaMemcpyKind.cudaMemcpyDefault));
        assertInvalid("cannot read", () -> cublasSetVector(4, 4, beyond, 1, memory, 1));
        assertInvalid("cannot read", () -> cublasSscal(handle, 1, beyond, memory, 1));
        assertInvalid("cannot read", () -> cuMemHostRegister(beyond, BYTES, 0));
        cublasDestroy(handle);
    }

    @Test
    void rawAddressOfMappedMemoryWorks() {
        ByteBuffer source = bufferOf(42);
        ByteBuffer target = bufferOf(0);

        cuMemcpyHtoD(memory, new Pointer().withByteOffset(memory().addressOf(source)), BYTES);
        cuMemcpyDtoH(Legacy.at(memory().addressOf(target)), memory, BYTES);

        assertEquals(source, target);
    }

    @Test
    void readOnlyMappingIsASourceAndNoTarget() {
        ByteBuffer mapped = Canaries.readOnlyMapping();
        Pointer raw = Legacy.at(memory().addressOf(mapped));
        cuMemsetD32(memory, 42, 1);

        cuMemcpyHtoD(memory, raw, Integer.BYTES);

        assertEquals(0, firstInt());
        assertInvalid("cannot write", () -> cuMemcpyDtoH(raw, memory, Integer.BYTES));
        assertRefused(
                IllegalArgumentException.class,
                "read-only memory",
                () -> cuMemcpyDtoH(Pointer.to(mapped), memory, Integer.BYTES));
    }

    @Test
    void scalarStaysInItsManagedAllocation() {
        CUdeviceptr managed = new CUdeviceptr();
        cuMemAllocManaged(managed, BYTES, CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL);
        cuMemcpyHtoD(memory, Pointer.to(new float[] {-3}), Float.BYTES);
        cublasCreate(handle);
        float[] result = {0};

        cublasSasum(handle, 1, memory, 1, managed.withByteOffset(BYTES - Float.BYTES));
        cuMemcpyDtoH(Pointer.to(result), managed.withByteOffset(BYTES - Float.BYTES), Float.BYTES);

        assertEquals(3, result[0]);
        for (long offset : List.of(4L << 20, 1L << 40, -(1L << 40))) {
            Pointer beyond = managed.withByteOffset(offset);
            assertInvalid("outside its allocation", () -> cublasSasum(handle, 1, memory, 1, beyond));
            assertInvalid("outside its allocation", () -> cublasSscal(handle, 1, beyond, memory, 1));
        }
        cublasDestroy(handle);
    }

    /** The tests are compiled for JDK 17, and a JDK without arenas has no such buffer. */
    @Test
    void arenaCannotBeClosedUnderACopy() throws Exception {
        if (Runtime.version().feature() < 22) {
            assertFalse(memory().isClosable(bufferOf(0)));
            return;
        }
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        AutoCloseable arena = (AutoCloseable) arenas.getMethod("ofShared").invoke(null);
        ByteBuffer target = (ByteBuffer) Class.forName("java.lang.foreign.MemorySegment")
                .getMethod("asByteBuffer")
                .invoke(arenas.getMethod("allocate", long.class).invoke(arena, BYTES));
        cuMemsetD8(memory, (byte) 42, BYTES);
        Thread copier = Thread.currentThread();
        List<String> outcomes = new CopyOnWriteArrayList<>();
        CUhostFn closer = none -> {
            assertEventually("the copy did not begin", () -> isIn(copier, "runChecked"));
            outcomes.add(Outcome.of(() -> {
                arena.close();
                return "closed";
            }));
        };

        cuLaunchHostFunc(stream, closer, null);
        cuMemcpyDtoHAsync(Pointer.to(target), memory, BYTES, stream);

        assertEquals(42, target.get(BYTES - 1));
        assertTrue(outcomes.get(0).startsWith(IllegalStateException.class.getName()), outcomes.toString());
        arena.close();
    }

    private static boolean isIn(Thread thread, String method) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals(method));
    }
}
