package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuGraphAddEventWaitNode;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphExecEventWaitNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuMemCreate;
import static jcuda.driver.JCudaDriver.cuMemMap;
import static jcuda.driver.JCudaDriver.cuMemRelease;
import static jcuda.driver.JCudaDriver.cuMemRetainAllocationHandle;
import static jcuda.driver.JCudaDriver.cuMemUnmap;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasSasum;
import static jcuda.jcublas.JCublas2.cublasScopy;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Legacy;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemAllocationProp;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.cublasPointerMode;
import jcuda.jcublas.cublasStatus;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaMemcpyKind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Handles and addresses go by their value, on a driver that gives each out again at once. */
class HandleValueTest extends MockedBackend {
    private static final int EVENT = 0xE000;
    private static final int NODES = 10_000;

    private final CUevent event = new CUevent();
    private final CUgraph graph = new CUgraph();
    private final CUgraphNode node = new CUgraphNode();
    private final CUgraphExec executable = new CUgraphExec();

    @BeforeEach
    void reuseValues() {
        when(driver.cuEventCreate(anyLong(), anyInt())).then(writing(0, 0, EVENT));
        when(driver.cuGraphCreate(anyLong(), anyInt())).then(writing(0, 0, 0x1000));
        when(driver.cuGraphInstantiate(anyLong(), anyLong(), anyLong())).then(writing(0, 0, 0x2000));
        when(driver.cuGraphAddEventWaitNode(anyLong(), anyLong(), anyLong(), anyLong(), anyLong()))
                .then(writing(0, 0, 0x3000));
        when(runtime.cudaStreamCreate(anyLong())).then(writing(0, 0, (int) STREAM_HANDLE));
        JCudaDriver.setLogLevel(LogLevel.LOG_QUIET);
    }

    @Test
    void destroyedHandleIsGoodWhileAnotherObjectHasItsValue() {
        CUevent successor = new CUevent();
        cuEventCreate(event, 0);
        cuEventDestroy(event);
        assertEquals(CUresult.CUDA_ERROR_INVALID_HANDLE, cuEventQuery(event));

        cuEventCreate(successor, 0);
        assertEquals(CUresult.CUDA_SUCCESS, cuEventQuery(event));

        cuEventDestroy(event);
        assertEquals(CUresult.CUDA_ERROR_INVALID_HANDLE, cuEventQuery(successor));
        verify(driver).cuEventQuery(EVENT);
    }

    @Test
    void handleOfNativeCodeIsGoodWhateverHadItsValue() {
        cuEventCreate(event, 0);
        cuEventDestroy(event);
        CUevent foreign = new CUevent();

        for (int round = 0; round < 2; round++) {
            assertEquals(CUresult.CUDA_SUCCESS, cuEventQuery(Legacy.withHandle(foreign, EVENT)));
            cuEventDestroy(foreign);
        }
    }

    @Test
    void streamThatNativeCodeMakesAtTheSameAddressIsRecognised() {
        ByteBuffer struct = ByteBuffer.allocateDirect(Long.BYTES);
        doAnswer(call -> {
                    memory().putLong(call.getArgument(0), memory().addressOf(struct.putLong(0, 1)));
                    return 0;
                })
                .when(runtime)
                .cudaStreamCreate(anyLong());
        when(runtime.cudaStreamDestroy(anyLong()))
                .then(call -> struct.putLong(0, 0).getInt(0));
        cudaStreamCreate(stream);
        cudaStreamDestroy(stream);
        assertEquals(cudaError.cudaErrorInvalidResourceHandle, cudaStreamQuery(stream));

        struct.putLong(0, 1);

        assertEquals(cudaError.cudaSuccess, cudaStreamQuery(stream));
    }

    @Test
    void freedDeviceMemoryIsLeftToCuda() {
        when(runtime.cudaMalloc(anyLong(), anyLong())).then(writing(0, 0, (int) DEVICE_ADDRESS));
        cudaMalloc(device, 4);
        cudaFree(device);

        cudaMemset(device, 0, 4);
        cudaFree(device);

        verify(runtime).cudaMemset(DEVICE_ADDRESS, 0, 4);
        verify(runtime, times(2)).cudaFree(DEVICE_ADDRESS);
    }

    @Test
    void physicalMemoryEndsWithItsLastReferenceOrMapping() {
        when(driver.cuMemCreate(anyLong(), anyLong(), anyLong(), anyLong())).then(writing(0, 0, 0xA000));
        when(driver.cuMemRetainAllocationHandle(anyLong(), anyLong())).then(writing(0, 0, 0xA000));
        CUmemGenericAllocationHandle physical = new CUmemGenericAllocationHandle();
        cuMemCreate(physical, 1, new CUmemAllocationProp(), 0);
        cuMemMap(deviceptr, 1, 0, physical, 0);
        cuMemRelease(physical);
        cuMemMap(deviceptr.withByteOffset(1), 1, 0, physical, 0);
        cuMemRetainAllocationHandle(new CUmemGenericAllocationHandle(), device);
        cuMemUnmap(deviceptr, 2);

        assertEquals(CUresult.CUDA_SUCCESS, cuMemRelease(physical));
        assertEquals(CUresult.CUDA_ERROR_INVALID_HANDLE, cuMemRelease(physical));
        verify(driver, times(2)).cuMemMap(anyLong(), anyLong(), anyLong(), anyLong(), anyLong());
    }

    @Test
    void graphNeedsItsOwnEventAndNotItsValue() {
        cuEventCreate(event, 0);
        cuGraphCreate(graph, 0);
        cuGraphAddEventWaitNode(node, graph, null, 0, event);
        cuGraphInstantiate(executable, graph, 0);
        assertEquals(CUresult.CUDA_SUCCESS, cuGraphLaunch(executable, null));

        cuEventDestroy(event);
        cuEventCreate(event, 0);

        assertEquals(CUresult.CUDA_ERROR_INVALID_HANDLE, cuGraphLaunch(executable, null));
        assertEquals(CUresult.CUDA_ERROR_INVALID_HANDLE, cuGraphInstantiate(new CUgraphExec(), graph, 0));
        cuGraphExecEventWaitNodeSetEvent(executable, node, event);
        assertEquals(CUresult.CUDA_SUCCESS, cuGraphLaunch(executable, null));
        verify(driver, times(2)).cuGraphLaunch(0x2000, 0);
    }

    @Test
    void cublasMayHaveBeenGivenAnotherStreamByNativeCode() {
        when(cublas.cublasCreate_v2(anyLong())).then(writing(0, 0, (int) BLAS_HANDLE));
        cudaStreamCreate(stream);
        cublasCreate(handle);
        cublasSetStream(handle, stream);
        cudaStreamDestroy(stream);

        assertEquals(cublasStatus.CUBLAS_STATUS_SUCCESS, cublasScopy(handle, 1, device, 1, device, 1));
    }

    @Test
    void scalarOfTheDeviceMayBeAnArrayWhereTheGpuAddressesPageableMemory() {
        when(cublas.cublasGetPointerMode_v2(anyLong(), anyLong()))
                .then(writing(1, 0, cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE));
        when(driver.cuDeviceGetAttribute(anyLong(), anyInt(), anyInt())).then(writing(0, 0, 1));
        AtomicLong result = new AtomicLong();
        when(cublas.cublasSasum_v2(anyLong(), anyInt(), anyLong(), anyInt(), anyLong()))
                .then(call -> {
                    result.set(call.getArgument(4));
                    return 0;
                });
        when(driver.cuStreamSynchronize(anyLong())).then(call -> {
            memory().putFloat(result.get(), 42);
            return 0;
        });
        float[] sum = {0};

        cublasSasum(handle, 1, device, 1, Pointer.to(sum));

        assertEquals(42, sum[0]);
    }

    @Test
    void copyLooksOnlyAtItsOwnEntriesOfATable() {
        Pointer[] entries = {null, device, null};
        entries[0] = entries[2] = Pointer.to(entries);
        AtomicLong sent = new AtomicLong();
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt())).then(call -> {
            sent.set(memory().getLong(call.getArgument(1)));
            return 0;
        });

        cudaMemcpy(device, entries[0].withByteOffset(Long.BYTES), Long.BYTES, cudaMemcpyKind.cudaMemcpyHostToDevice);

        assertEquals(DEVICE_ADDRESS, sent.get());
    }

    /** Garbage stands in for time. A mock would make too much of its own. */
    @Test
    void updatingANodeCostsTheSameHoweverManyThereAre() {
        AtomicLong handles = new AtomicLong(1 << 20);
        Backend.DRIVER.substitute((DriverApi) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DriverApi.class}, (api, function, c) -> {
                    if (function.getName().matches("cuGraph(Create|AddHostNode|Instantiate)")) {
                        memory().putLong((long) c[0], handles.incrementAndGet());
                    }
                    return 0;
                }));
        CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
        call.fn = data -> {};
        cuGraphCreate(graph, 0);
        List<CUgraphNode> nodes = Stream.generate(CUgraphNode::new).limit(NODES).toList();
        nodes.forEach(each -> cuGraphAddHostNode(each, graph, null, 0, call));
        cuGraphInstantiate(executable, graph, 0);
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        nodes.forEach(each -> assertEquals(0, cuGraphExecHostNodeSetParams(executable, each, call)));

        long bytesEach = (threads.getCurrentThreadAllocatedBytes() - before) / NODES;
        assertTrue(bytesEach < NODES, bytesEach + " bytes for each");
    }
}
