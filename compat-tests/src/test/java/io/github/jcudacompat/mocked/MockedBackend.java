package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.mockito.Mockito.mock;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.EntryClasses;
import java.util.List;
import jcuda.Pointer;
import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.backend.ClassicCublasBackend;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUdeviceptr;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.mockito.stubbing.Answer;

/** The base of the tests that run on mocks of the C-level interfaces. A mock returns success unless told otherwise. */
abstract class MockedBackend {
    static final long DEVICE_ADDRESS = 0x7000_0000;
    static final long STREAM_HANDLE = 0x5000;
    static final long BLAS_HANDLE = 0xB000;

    final RuntimeApi runtime = mock();
    final DriverApi driver = mock();
    final CublasApi cublas = mock();

    final ClassicCublasApi classic = mock();
    final NvrtcApi nvrtc = mock();
    final PtxCompilerApi ptxCompiler = mock();
    final CUdeviceptr deviceptr = Legacy.withHandle(new CUdeviceptr(), DEVICE_ADDRESS);
    final Pointer device = Legacy.at(DEVICE_ADDRESS);
    final cudaStream_t stream = Legacy.set(new cudaStream_t(), "nativePointer", STREAM_HANDLE);
    final cublasHandle handle = Legacy.withHandle(new cublasHandle(), BLAS_HANDLE);

    private final List<Runnable> restorers = List.of(
            Backend.RUNTIME.substitute(runtime),
            Backend.DRIVER.substitute(driver),
            Backend.NVRTC.substitute(nvrtc),
            Backend.PTX_COMPILER.substitute(ptxCompiler),
            ClassicCublasBackend.API.substitute(classic),
            CublasBackend.API.substitute(cublas));

    @AfterEach
    void restore() {
        restorers.forEach(Runnable::run);
        EntryClasses.setExceptionsEnabled(false);
    }

    /** Writes 32-bit values to the address in one argument, and returns the status. */
    static Answer<Integer> writing(int argument, int status, int... values) {
        return call -> {
            memory().view(call.getArgument(argument), values.length * Integer.BYTES)
                    .asIntBuffer()
                    .put(values);
            return status;
        };
    }
}
