package io.github.jcudacompat.recording;

import static io.github.jcudacompat.kit.recording.Recorder.ANY;
import static io.github.jcudacompat.kit.recording.Recorder.expecting;
import static io.github.jcudacompat.kit.recording.Recorder.taking;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemAllocationHandleType.CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
import static jcuda.driver.CUresult.CUDA_ERROR_LAUNCH_FAILED;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUaccessPolicyWindow;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUkernelNodeAttrValue;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.CUoccupancyB2DSize;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.driver.CUstreamCallback;
import jcuda.driver.JCudaDriver;

/** What must reach C for each of the driver's irregular functions that has to do with neither modules nor graphs. */
final class DriverCases {
    static final long STREAM = 0x5000;
    static final CUstream ON_STREAM = Legacy.withHandle(new CUstream(), STREAM);

    private static final long HANDLE = 0x6000;
    private static final long DEVICE = 0x7000;
    private static final CUdeviceptr ON_DEVICE =
            Legacy.withHandle(new CUdeviceptr(), DEVICE - 8).withByteOffset(8);
    private static final CUfunction KERNEL = Legacy.withHandle(new CUfunction(), HANDLE);
    private static final CUgraphNode NODE = Legacy.withHandle(new CUgraphNode(), HANDLE);
    private static final CUmemGenericAllocationHandle PHYSICAL =
            Legacy.withHandle(new CUmemGenericAllocationHandle(), HANDLE);
    private static final int DESCRIPTOR = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

    private DriverCases() {}

    @SuppressWarnings("deprecation")
    static void align() {
        assertEquals(
                List.of(0, 8, 8, 16),
                IntStream.of(0, 1, 8, 9).mapToObj(n -> JCudaDriver.align(n, 8)).toList());
    }

    static void cuGLGetDevices() throws Exception {
        int[] count = {0};
        CUdevice[] devices = {new CUdevice(), null, null};

        expecting(
                "cuGLGetDevices_v2",
                taking(
                        c -> {
                            memory().putInt(c[0], 5);
                            Recorder.bytesAt(c[1], 8).putInt(3).putInt(4);
                        },
                        ANY,
                        ANY,
                        2,
                        1),
                () -> JCudaDriver.cuGLGetDevices(count, devices, 2, 1));

        assertEquals(5, count[0]);
        assertEquals("[CUdevice[nativePointer=0x3], CUdevice[nativePointer=0x4], null]", Arrays.toString(devices));
    }

    static void cuOccupancyMaxPotentialBlockSize() throws Exception {
        int[] grid = {0};
        int[] block = {0};
        IllegalStateException thrown = new IllegalStateException();
        CUoccupancyB2DSize failing = threads -> {
            throw thrown;
        };

        expecting(
                "cuOccupancyMaxPotentialBlockSize",
                taking(
                        c -> {
                            memory().putInt(c[0], (int) (Recorder.callOnThisThread(c[3], 96) >> 32));
                            memory().putInt(c[1], 128);
                        },
                        ANY,
                        ANY,
                        HANDLE,
                        ANY,
                        5,
                        6),
                () -> JCudaDriver.cuOccupancyMaxPotentialBlockSize(
                        grid, block, KERNEL, threads -> (long) threads << 32, 5, 6));
        Exception passedOn = expecting(
                "cuOccupancyMaxPotentialBlockSize",
                c -> Recorder.callOnThisThread(c[3], 96),
                () -> assertThrows(
                        Exception.class,
                        () -> JCudaDriver.cuOccupancyMaxPotentialBlockSize(grid, block, KERNEL, failing, 0, 0)));

        assertEquals(List.of(96, 128), List.of(grid[0], block[0]));
        assertSame(thrown, passedOn);
    }

    static void cuOccupancyMaxPotentialBlockSizeWithFlags() throws Exception {
        expecting(
                "cuOccupancyMaxPotentialBlockSizeWithFlags",
                taking(c -> {}, ANY, ANY, HANDLE, 0, 5, 6, 1),
                () -> JCudaDriver.cuOccupancyMaxPotentialBlockSizeWithFlags(
                        new int[1], new int[1], KERNEL, null, 5, 6, 1));
    }

    static void cuPointerGetAttributes() throws Exception {
        CUcontext context = new CUcontext();
        int[] type = {0, 9};
        int[] attributes = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE};

        expecting(
                "cuPointerGetAttributes",
                taking(
                        c -> {
                            assertEquals(
                                    IntBuffer.wrap(attributes),
                                    Recorder.bytesAt(c[1], 8).asIntBuffer());
                            memory().putLong(memory().getLong(c[2]), HANDLE);
                            memory().putInt(memory().getLong(c[2] + 8), 2);
                        },
                        2,
                        ANY,
                        ANY,
                        DEVICE),
                () -> JCudaDriver.cuPointerGetAttributes(
                        2, attributes, Pointer.to(Pointer.to(context), Pointer.to(type)), ON_DEVICE));

        assertEquals(HANDLE, Legacy.valueOf(context));
        assertArrayEquals(new int[] {2, 9}, type);
    }

    static void cuMemRangeGetAttributes() throws Exception {
        int[] result = {0, 9};

        expecting(
                "cuMemRangeGetAttributes",
                taking(
                        c -> memory().putInt(memory().getLong(c[0]), memory().getInt(c[1]) + memory().getInt(c[2])),
                        ANY,
                        ANY,
                        ANY,
                        1,
                        DEVICE,
                        64),
                () -> JCudaDriver.cuMemRangeGetAttributes(
                        new Pointer[] {Pointer.to(result)}, new long[] {4}, new int[] {3}, 1, ON_DEVICE, 64));

        assertArrayEquals(new int[] {7, 9}, result);
    }

    static void cuMemExportToShareableHandle() throws Exception {
        int[] inArray = {0};
        Pointer asAddress = new Pointer();

        for (Pointer shared : List.of(Pointer.to(inArray), asAddress)) {
            expecting(
                    "cuMemExportToShareableHandle",
                    taking(c -> memory().putInt(c[0], 42), ANY, HANDLE, DESCRIPTOR, 3),
                    () -> JCudaDriver.cuMemExportToShareableHandle(shared, PHYSICAL, DESCRIPTOR, 3));
        }

        assertEquals(List.of(42, 42L), List.of(inArray[0], Legacy.valueOf(asAddress)));
    }

    static void cuMemImportFromShareableHandle() throws Exception {
        for (Pointer shared : List.of(Pointer.to(new int[] {42}), Legacy.at(42))) {
            CUmemGenericAllocationHandle imported = new CUmemGenericAllocationHandle();
            expecting(
                    "cuMemImportFromShareableHandle",
                    taking(c -> memory().putLong(c[0], HANDLE), ANY, 42, DESCRIPTOR),
                    () -> JCudaDriver.cuMemImportFromShareableHandle(imported, shared, DESCRIPTOR));
            assertEquals(PHYSICAL, imported);
        }
    }

    static void cuStreamSetAttribute() throws Exception {
        CUstreamAttrValue value = new CUstreamAttrValue(window(), 3);
        assertSets(
                "cuStreamSetAttribute",
                STREAM,
                attribute -> JCudaDriver.cuStreamSetAttribute(ON_STREAM, attribute, value));
    }

    static void cuGraphKernelNodeSetAttribute() throws Exception {
        CUkernelNodeAttrValue value = new CUkernelNodeAttrValue(window(), 3);
        assertSets(
                "cuGraphKernelNodeSetAttribute",
                HANDLE,
                attribute -> JCudaDriver.cuGraphKernelNodeSetAttribute(NODE, attribute, value));
    }

    static void cuStreamGetAttribute() throws Exception {
        CUstreamAttrValue value = new CUstreamAttrValue();
        getBoth(
                "cuStreamGetAttribute",
                STREAM,
                attribute -> JCudaDriver.cuStreamGetAttribute(ON_STREAM, attribute, value));
        assertEquals(new CUstreamAttrValue(window(), (int) DEVICE).toString(), value.toString());
    }

    static void cuGraphKernelNodeGetAttribute() throws Exception {
        CUkernelNodeAttrValue value = new CUkernelNodeAttrValue();
        getBoth(
                "cuGraphKernelNodeGetAttribute",
                HANDLE,
                attribute -> JCudaDriver.cuGraphKernelNodeGetAttribute(NODE, attribute, value));
        assertEquals(new CUkernelNodeAttrValue(window(), (int) DEVICE).toString(), value.toString());
    }

    static void cuStreamAddCallback() throws Exception {
        List<Object> seen = new CopyOnWriteArrayList<>();
        CUstreamCallback callback = (stream, status, data) -> seen.addAll(List.of(stream == ON_STREAM, status, data));

        long[] c = Recorder.argumentsOf(
                "cuStreamAddCallback", () -> JCudaDriver.cuStreamAddCallback(ON_STREAM, callback, "data", 7));
        Recorder.callBack(c[1], STREAM, CUDA_ERROR_LAUNCH_FAILED, c[2]);

        assertArrayEquals(new long[] {STREAM, c[1], c[2], 7}, c);
        assertEquals(List.of(true, CUDA_ERROR_LAUNCH_FAILED, "data"), seen);
    }

    static void cuLaunchHostFunc() throws Exception {
        List<Object> seen = new CopyOnWriteArrayList<>();

        long[] c = Recorder.argumentsOf(
                "cuLaunchHostFunc", () -> JCudaDriver.cuLaunchHostFunc(ON_STREAM, seen::add, "data"));
        Recorder.callBack(c[1], c[2], 0, 0);

        assertEquals(STREAM, c[0]);
        assertEquals(List.of("data"), seen);
    }

    private static CUaccessPolicyWindow window() {
        return new CUaccessPolicyWindow(Legacy.at(DEVICE), 1L << 33, 0.5f, 2, 1);
    }

    private static void assertSets(String symbol, long owner, IntUnaryOperator set) throws Exception {
        ByteBuffer window = RuntimeCases.window().rewind();
        expecting(
                symbol,
                taking(c -> assertEquals(window, Recorder.bytesAt(c[2], window.limit())), owner, 1, ANY),
                () -> set.applyAsInt(1));
        expecting(symbol, taking(c -> assertEquals(3, memory().getLong(c[2])), owner, 2, ANY), () -> set.applyAsInt(2));
    }

    private static void getBoth(String symbol, long owner, IntUnaryOperator get) throws Exception {
        for (int attribute : new int[] {1, 2}) {
            expecting(
                    symbol,
                    taking(
                            c -> Recorder.bytesAt(c[2], 64)
                                    .put(RuntimeCases.window().rewind()),
                            owner,
                            attribute,
                            ANY),
                    () -> get.applyAsInt(attribute));
        }
    }
}
