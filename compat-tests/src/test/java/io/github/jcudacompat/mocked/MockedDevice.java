package io.github.jcudacompat.mocked;

import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrConcurrentManagedAccess;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.when;

import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.Device;
import org.junit.jupiter.api.BeforeEach;
import org.mockito.stubbing.Answer;

/** The base of the facade's tests on mocks, which play two devices and hand out addresses 64 KiB apart. */
abstract class MockedDevice extends MockedBackend {
    static final int CONTEXT = 0xC000;

    Device gpu;

    private final AtomicInteger addresses = new AtomicInteger((int) DEVICE_ADDRESS);

    @BeforeEach
    void openDevice() {
        Answer<Integer> allocating =
                call -> writing(0, 0, addresses.getAndAdd(1 << 16)).answer(call);
        when(runtime.cudaGetDeviceCount(anyLong())).then(writing(0, 0, 2));
        when(runtime.cudaDeviceGetAttribute(anyLong(), eq(cudaDevAttrConcurrentManagedAccess), anyInt()))
                .then(writing(0, 0, 1));
        when(driver.cuDevicePrimaryCtxRetain(anyLong(), anyInt())).then(writing(0, 0, CONTEXT));
        when(runtime.cudaMalloc(anyLong(), anyLong())).then(allocating);
        when(runtime.cudaMallocManaged(anyLong(), anyLong(), anyInt())).then(allocating);
        when(runtime.cudaStreamCreateWithFlags(anyLong(), anyInt())).then(writing(0, 0, (int) STREAM_HANDLE));
        when(cublas.cublasCreate_v2(anyLong())).then(writing(0, 0, 0xB000));
        gpu = Device.open(1);
    }
}
