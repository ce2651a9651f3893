package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.cudaError.cudaErrorLaunchFailure;
import static jcuda.runtime.cudaError.cudaErrorNotReady;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaStreamAttrID.cudaStreamAttributeAccessPolicyWindow;
import static jcuda.runtime.cudaStreamAttrID.cudaStreamAttributeSynchronizationPolicy;
import static jcuda.runtime.cudaSynchronizationPolicy.cudaSyncPolicyYield;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Outcome;
import io.github.jcudacompat.kit.recording.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.internal.api.RuntimeLayouts;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaAccessPolicyWindow;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaHostFn;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPos;
import jcuda.runtime.cudaStreamAttrValue;
import jcuda.runtime.cudaStream_t;

/** What must reach C for each of the runtime's irregular functions, by the function's name. */
final class RuntimeCases {
    private static final long STREAM = 0x5000;

    private static final cudaStream_t ON_STREAM = Legacy.set(new cudaStream_t(), "nativePointer", STREAM);

    private RuntimeCases() {}

    static void cudaMallocManaged() throws Exception {
        ByteBuffer allocation = ByteBuffer.allocateDirect(16);
        Pointer pointer = new Pointer();
        for (int flags : new int[] {JCuda.cudaMemAttachHost, JCuda.cudaMemAttachGlobal}) {
            Recorder.expecting(
                    "cudaMallocManaged",
                    c -> {
                        assertArrayEquals(new long[] {c[0], 16, flags}, c);
                        memory().putLong(c[0], memory().addressOf(allocation));
                        return 0;
                    },
                    () -> JCuda.cudaMallocManaged(pointer, 16, flags));

            assertEquals(memory().addressOf(allocation), Legacy.valueOf(pointer));
            assertEquals(flags == JCuda.cudaMemAttachHost ? allocation : null, pointer.getByteBuffer());
        }
    }

    static void cudaMemRangeGetAttributes() throws Exception {
        int[] first = {0};
        int[] second = {0, 0, 9};
        Pointer[] data = {Pointer.to(first), Pointer.to(second)};

        Recorder.expecting(
                "cudaMemRangeGetAttributes",
                c -> {
                    assertArrayEquals(new long[] {c[0], c[1], c[2], 2, 0x7000, 64}, c);
                    assertEquals(List.of(8L, 3), List.of(memory().getLong(c[1] + 8), memory().getInt(c[2] + 4)));
                    memory().putInt(memory().getLong(c[0]), 5);
                    memory().putInt(memory().getLong(c[0] + 8) + 4, 6);
                    return 0;
                },
                () -> JCuda.cudaMemRangeGetAttributes(
                        data, new long[] {4, 8}, new int[] {1, 3}, 2, Legacy.at(0x7000), 64));

        assertArrayEquals(new int[] {5}, first);
        assertArrayEquals(new int[] {0, 6, 9}, second);
    }

    static void cudaMemcpy3D() throws Exception {
        byte[] target = new byte[20];
        cudaMemcpy3DParms box = new cudaMemcpy3DParms();
        box.srcPtr.ptr = Legacy.at(0x7000).withByteOffset(4);
        box.dstPtr.ptr = Pointer.to(target).withByteOffset(1);
        box.dstPtr.pitch = 4;
        box.dstPtr.ysize = 2;
        box.dstPos = new cudaPos(1, 1, 0);
        box.extent = new cudaExtent(2, 1, 2);
        box.kind = cudaMemcpyDeviceToHost;

        Recorder.expecting(
                "cudaMemcpy3D",
                c -> {
                    assertEquals(0x7004, memory().getLong(c[0] + RuntimeLayouts.CudaMemcpy3DParms.srcPtr));
                    assertEquals(cudaMemcpyDeviceToHost, memory().getInt(c[0] + RuntimeLayouts.CudaMemcpy3DParms.kind));
                    ByteBuffer mirror =
                            Recorder.bytesAt(memory().getLong(c[0] + RuntimeLayouts.CudaMemcpy3DParms.dstPtr), 15);
                    IntStream.range(0, 15).forEach(i -> mirror.put(i, (byte) i));
                    return 0;
                },
                () -> JCuda.cudaMemcpy3D(box));

        assertArrayEquals(new byte[] {0, 0, 0, 0, 0, 0, 5, 6, 0, 0, 0, 0, 0, 0, 13, 14, 0, 0, 0, 0}, target);
    }

    static void cudaMemcpy3DAsync() throws Exception {
        assertEquals(
                STREAM,
                Recorder.argumentsOf(
                        "cudaMemcpy3DAsync", () -> JCuda.cudaMemcpy3DAsync(new cudaMemcpy3DParms(), ON_STREAM))[1]);
    }

    static void cudaStreamSetAttribute() throws Exception {
        cudaStreamAttrValue value = new cudaStreamAttrValue();
        value.accessPolicyWindow = new cudaAccessPolicyWindow(Legacy.at(0x7000), 1L << 33, 0.5f, 2, 1);
        value.syncPolicy = cudaSyncPolicyYield;

        Recorder.expecting(
                "cudaStreamSetAttribute",
                c -> {
                    assertEquals(window().rewind(), Recorder.bytesAt(c[2], window().capacity()));
                    return 0;
                },
                () -> JCuda.cudaStreamSetAttribute(ON_STREAM, cudaStreamAttributeAccessPolicyWindow, value));
        Recorder.expecting(
                "cudaStreamSetAttribute",
                c -> {
                    assertEquals(List.of(STREAM, cudaSyncPolicyYield), List.of(c[0], memory().getInt(c[2])));
                    return 0;
                },
                () -> JCuda.cudaStreamSetAttribute(ON_STREAM, cudaStreamAttributeSynchronizationPolicy, value));
    }

    static void cudaStreamGetAttribute() throws Exception {
        cudaStreamAttrValue value = new cudaStreamAttrValue();
        for (int attribute :
                new int[] {cudaStreamAttributeAccessPolicyWindow, cudaStreamAttributeSynchronizationPolicy}) {
            Recorder.expecting(
                    "cudaStreamGetAttribute",
                    c -> {
                        assertArrayEquals(new long[] {STREAM, attribute, c[2]}, c);
                        Recorder.bytesAt(c[2], 64).put(window().rewind());
                        return 0;
                    },
                    () -> JCuda.cudaStreamGetAttribute(ON_STREAM, attribute, value));
        }

        assertEquals(
                new cudaAccessPolicyWindow(Legacy.at(0x7000), 1L << 33, 0.5f, 2, 1).toString(),
                value.accessPolicyWindow.toString());
        assertEquals(0x7000, value.syncPolicy);
    }

    static void cudaStreamAddCallback() throws Exception {
        List<Object> seen = new CopyOnWriteArrayList<>();
        long[] c = Recorder.argumentsOf(
                "cudaStreamAddCallback",
                () -> JCuda.cudaStreamAddCallback(
                        ON_STREAM,
                        (stream, status, data) -> seen.addAll(List.of(stream == ON_STREAM, status, data)),
                        "data",
                        7));

        System.gc();
        Recorder.callBack(c[1], STREAM, cudaErrorLaunchFailure, c[2]);

        assertArrayEquals(new long[] {STREAM, c[1], c[2], 7}, c);
        assertEquals(List.of(true, cudaErrorLaunchFailure, "data"), seen);
    }

    static void cudaLaunchHostFunc() throws Exception {
        List<Object> seen = new CopyOnWriteArrayList<>();
        cudaHostFn throwing = data -> {
            seen.add(data);
            throw new IllegalStateException("thrown on purpose by the test");
        };
        long[] c =
                Recorder.argumentsOf("cudaLaunchHostFunc", () -> JCuda.cudaLaunchHostFunc(ON_STREAM, throwing, "once"));
        long[] captured = Recorder.expecting(
                "cuStreamIsCapturing",
                query -> {
                    memory().putInt(query[1], 1);
                    return 0;
                },
                () -> Recorder.argumentsOf(
                        "cudaLaunchHostFunc", () -> JCuda.cudaLaunchHostFunc(ON_STREAM, seen::add, "node")));

        Recorder.callBack(c[1], c[2], 0, 0);
        Recorder.callBack(captured[1], captured[2], 0, 0);
        Recorder.callBack(captured[1], captured[2], 0, 0);

        assertEquals(STREAM, c[0]);
        assertEquals(List.of("once", "node", "node"), seen);
    }

    static void cudaCreateChannelDesc() {
        assertEquals(
                new cudaChannelFormatDesc(1, 2, 3, 4, 1).toString(),
                JCuda.cudaCreateChannelDesc(1, 2, 3, 4, 1).toString());
    }

    @SuppressWarnings("deprecation")
    static void getJCudaVersion() {
        assertEquals("12.6.0", JCuda.getJCudaVersion());
    }

    @SuppressWarnings("deprecation")
    static void checkResult() {
        assertEquals(cudaErrorNotReady, JCuda.checkResult(cudaErrorNotReady));
        JCuda.setExceptionsEnabled(true);
        String outcome = Outcome.of(() -> JCuda.checkResult(cudaErrorNotReady));
        JCuda.setExceptionsEnabled(false);
        assertEquals("jcuda.CudaException: cudaErrorNotReady", outcome);
    }

    static ByteBuffer window() {
        return ByteBuffer.allocate(28)
                .order(ByteOrder.nativeOrder())
                .putLong(0x7000)
                .putLong(1L << 33)
                .putFloat(0.5f)
                .putInt(2)
                .putInt(1);
    }
}
