package io.github.jcudacompat.conformance;

import static jcuda.runtime.JCuda.cudaDeviceGetStreamPriorityRange;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaEventBlockingSync;
import static jcuda.runtime.JCuda.cudaEventCreate;
import static jcuda.runtime.JCuda.cudaEventCreateWithFlags;
import static jcuda.runtime.JCuda.cudaEventDestroy;
import static jcuda.runtime.JCuda.cudaEventElapsedTime;
import static jcuda.runtime.JCuda.cudaEventQuery;
import static jcuda.runtime.JCuda.cudaEventRecord;
import static jcuda.runtime.JCuda.cudaEventRecordDefault;
import static jcuda.runtime.JCuda.cudaEventRecordWithFlags;
import static jcuda.runtime.JCuda.cudaEventSynchronize;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.JCuda.cudaStreamAddCallback;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamCreateWithPriority;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamGetAttribute;
import static jcuda.runtime.JCuda.cudaStreamGetFlags;
import static jcuda.runtime.JCuda.cudaStreamGetPriority;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.JCuda.cudaStreamSetAttribute;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.JCuda.cudaStreamWaitEvent;
import static jcuda.runtime.cudaAccessProperty.cudaAccessPropertyPersisting;
import static jcuda.runtime.cudaAccessProperty.cudaAccessPropertyStreaming;
import static jcuda.runtime.cudaError.cudaErrorNotReady;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaStreamAttrID.cudaStreamAttributeAccessPolicyWindow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaAccessPolicyWindow;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStreamAttrValue;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Conformance
class StreamConformanceTest {
    private final cudaStream_t stream = new cudaStream_t();

    @BeforeEach
    void createStream() {
        cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
    }

    @Test
    void callbacksOfDifferentStreamsTakeTurns() {
        cudaStream_t[] streams = new cudaStream_t[40];
        int[] count = {0};
        Arrays.setAll(streams, i -> new cudaStream_t());

        for (cudaStream_t each : streams) {
            cudaStreamCreateWithFlags(each, cudaStreamNonBlocking);
            cudaLaunchHostFunc(
                    each,
                    ignored -> {
                        int before = count[0];
                        LockSupport.parkNanos(1_000_000);
                        count[0] = before + 1;
                    },
                    null);
        }
        cudaDeviceSynchronize();

        assertEquals(streams.length, count[0]);
        Arrays.stream(streams).forEach(JCuda::cudaStreamDestroy);
    }

    @AfterEach
    void destroyStream() {
        cudaStreamDestroy(stream);
    }

    @Test
    void streamKeepsItsFlagsAndPriority() {
        int[] least = {9};
        int[] greatest = {9};
        cudaDeviceGetStreamPriorityRange(least, greatest);
        cudaStream_t urgent = new cudaStream_t();
        cudaStreamCreateWithPriority(urgent, cudaStreamNonBlocking, greatest[0]);
        int[] priority = {9};
        int[] flags = {9};

        cudaStreamGetPriority(urgent, priority);
        cudaStreamGetFlags(urgent, flags);

        assertEquals(greatest[0], priority[0]);
        assertEquals(cudaStreamNonBlocking, flags[0]);
        cudaStreamDestroy(urgent);
    }

    @Test
    void callbacksRunInOrderWithTheCallersOwnObjects() {
        List<Object> seen = new CopyOnWriteArrayList<>();
        Object token = new Object();

        cudaLaunchHostFunc(stream, seen::add, "first");
        cudaStreamAddCallback(
                stream, (given, status, data) -> seen.addAll(List.of(given == stream, status, data)), token, 0);
        cudaLaunchHostFunc(stream, seen::add, null);
        cudaStreamSynchronize(stream);

        assertEquals(Arrays.asList("first", true, cudaSuccess, token, null), seen);
    }

    @Test
    void callbackThatThrowsHarmsNothing() {
        AtomicBoolean nextRan = new AtomicBoolean();

        cudaLaunchHostFunc(
                stream,
                data -> {
                    throw new IllegalStateException("thrown on purpose by the test");
                },
                null);
        cudaLaunchHostFunc(stream, data -> nextRan.set(true), null);
        cudaStreamSynchronize(stream);

        assertTrue(nextRan.get());
    }

    @Test
    void eventsMarkAndTimeWork() {
        cudaEvent_t start = new cudaEvent_t();
        cudaEvent_t end = new cudaEvent_t();
        cudaEventCreate(start);
        cudaEventCreateWithFlags(end, cudaEventBlockingSync);
        CompletableFuture<Void> gate = new CompletableFuture<>();
        cudaEventRecord(start, stream);
        cudaLaunchHostFunc(stream, data -> gate.join(), null);
        cudaEventRecordWithFlags(end, stream, cudaEventRecordDefault);

        JCuda.setExceptionsEnabled(false);
        List<Integer> whileBlocked = List.of(cudaEventQuery(end), cudaStreamQuery(stream));
        gate.complete(null);
        cudaEventSynchronize(end);
        float[] milliseconds = {-1};
        cudaEventElapsedTime(milliseconds, start, end);

        assertEquals(List.of(cudaErrorNotReady, cudaErrorNotReady), whileBlocked);
        assertEquals(cudaSuccess, cudaEventQuery(end));
        assertTrue(milliseconds[0] > 0);
        cudaEventDestroy(start);
        cudaEventDestroy(end);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 40 << 20})
    void copiesOfArraysKeepTheirPlaceInTheStream(int count) {
        Pointer device = DeviceMemory.zeroed(count);
        byte[] sent = DeviceMemory.randomBytes(count);
        byte[] received = new byte[count];

        holdBack(stream);
        cudaMemsetAsync(device, 1, count, stream);
        cudaMemcpyAsync(device, Pointer.to(sent), count, cudaMemcpyHostToDevice, stream);
        Arrays.fill(sent, (byte) 0);
        holdBack(stream);
        cudaMemsetAsync(device, 2, 1, stream);
        cudaMemcpyAsync(Pointer.to(received), device, count, cudaMemcpyDeviceToHost, stream);
        cudaStreamSynchronize(stream);

        byte[] expected = DeviceMemory.randomBytes(count);
        expected[0] = 2;
        assertArrayEquals(expected, received);
    }

    @Test
    void synchronousCopyWaitsForBlockingStreamsAndTheEventsTheyWaitFor() {
        int count = 8 << 20;
        Pointer device = DeviceMemory.zeroed(count);
        cudaStream_t blocking = new cudaStream_t();
        cudaEvent_t filled = new cudaEvent_t();
        cudaStreamCreate(blocking);
        cudaEventCreate(filled);
        byte[] received = new byte[count];

        holdBack(stream);
        cudaMemsetAsync(device, 7, count, stream);
        cudaEventRecord(filled, stream);
        cudaStreamWaitEvent(blocking, filled, 0);
        cudaMemsetAsync(device, 8, 1, blocking);
        cudaMemcpy(Pointer.to(received), device, count, cudaMemcpyDeviceToHost);

        assertArrayEquals(new byte[] {8, 7}, new byte[] {received[0], received[count - 1]});
        cudaEventDestroy(filled);
        cudaStreamDestroy(blocking);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void garbageIsCollectedWhileACopyWaits() {
        int count = 8 << 20;
        Pointer device = DeviceMemory.zeroed(count);
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        AtomicBoolean collected = new AtomicBoolean();

        holdBack(stream);
        cudaLaunchHostFunc(
                stream,
                data -> {
                    System.gc();
                    collected.set(garbage.get() == null);
                },
                null);
        cudaMemcpyAsync(Pointer.to(new byte[count]), device, count, cudaMemcpyDeviceToHost, stream);

        assertTrue(collected.get());
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void accessPolicyWindowMakesTheRoundTrip() {
        cudaStreamAttrValue value = new cudaStreamAttrValue();
        value.accessPolicyWindow = new cudaAccessPolicyWindow(
                DeviceMemory.zeroed(1 << 20), 1 << 20, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming);
        cudaStreamAttrValue readBack = new cudaStreamAttrValue();

        cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, value);
        cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, readBack);

        assertEquals(value.accessPolicyWindow.toString(), readBack.accessPolicyWindow.toString());
    }

    /** Keeps the stream busy long enough for work that ignores its order to overtake. */
    private static void holdBack(cudaStream_t stream) {
        cudaLaunchHostFunc(stream, data -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50)), null);
    }
}
