package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.floatOf;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.driver.CUaccessProperty.CU_ACCESS_PROPERTY_PERSISTING;
import static jcuda.driver.CUaccessProperty.CU_ACCESS_PROPERTY_STREAMING;
import static jcuda.driver.CUevent_flags.CU_EVENT_DEFAULT;
import static jcuda.driver.CUevent_record_flags.CU_EVENT_RECORD_DEFAULT;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstreamAttrID.CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW;
import static jcuda.driver.CUstreamAttrID.CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY;
import static jcuda.driver.CUstreamWaitValue_flags.CU_STREAM_WAIT_VALUE_EQ;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.CUsynchronizationPolicy.CU_SYNC_POLICY_YIELD;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventRecordWithFlags;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamCopyAttributes;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamCreateWithPriority;
import static jcuda.driver.JCudaDriver.cuStreamGetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamGetCtx;
import static jcuda.driver.JCudaDriver.cuStreamGetFlags;
import static jcuda.driver.JCudaDriver.cuStreamGetId;
import static jcuda.driver.JCudaDriver.cuStreamGetPriority;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue64;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue32;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue64;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import jcuda.driver.CUaccessPolicyWindow;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
class DriverStreamConformanceTest extends InPrimaryContext {

    @Test
    void streamDescribesItself() {
        CUstream urgent = owned(
                new CUstream(),
                blank -> cuStreamCreateWithPriority(blank, CU_STREAM_NON_BLOCKING, -1),
                JCudaDriver::cuStreamDestroy);

        assertEquals(CU_STREAM_NON_BLOCKING, intOf(flags -> cuStreamGetFlags(urgent, flags)));
        assertEquals(-1, intOf(priority -> cuStreamGetPriority(urgent, priority)));
        assertEquals(context, filled(new CUcontext(), owner -> cuStreamGetCtx(urgent, owner)));
        assertNotEquals(longOf(id -> cuStreamGetId(stream, id)), longOf(id -> cuStreamGetId(urgent, id)));
        assertEquals(CUDA_SUCCESS, cuStreamQuery(JCudaDriver.CU_STREAM_PER_THREAD));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void accessPolicyWindowIsCopiedAndReadBackWhole() {
        CUaccessPolicyWindow window = new CUaccessPolicyWindow(
                zeroed(8192), 4096, 0.5f, CU_ACCESS_PROPERTY_PERSISTING, CU_ACCESS_PROPERTY_STREAMING);
        CUstream other = independentStream();
        CUstreamAttrValue copied = new CUstreamAttrValue();

        cuStreamSetAttribute(stream, CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW, new CUstreamAttrValue(window, 0));
        cuStreamSetAttribute(
                stream, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, new CUstreamAttrValue(null, CU_SYNC_POLICY_YIELD));
        cuStreamCopyAttributes(other, stream);
        cuStreamGetAttribute(other, CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW, copied);
        cuStreamGetAttribute(other, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, copied);

        assertEquals(
                new CUstreamAttrValue(window, CU_SYNC_POLICY_YIELD).toString().replace("CUdeviceptr", "Pointer"),
                copied.toString());
    }

    @Test
    void callbacksRunInOrderAndHoldBackLaterWork() {
        CompletableFuture<Void> gate = new CompletableFuture<Void>().completeOnTimeout(null, 10, TimeUnit.SECONDS);
        List<Object> seen = new CopyOnWriteArrayList<>();
        CUevent start = event(CU_EVENT_DEFAULT);
        CUevent end = event(CU_EVENT_DEFAULT);
        CUstream other = independentStream();

        cuEventRecord(start, stream);
        cuLaunchHostFunc(stream, ignored -> gate.join(), null);
        cuStreamAddCallback(stream, (where, status, data) -> seen.addAll(List.of(where, status, data)), "first", 0);
        cuEventRecordWithFlags(end, stream, CU_EVENT_RECORD_DEFAULT);
        cuStreamWaitEvent(other, end, 0);
        cuLaunchHostFunc(other, seen::add, "second");

        assertEquals("CUDA_ERROR_NOT_READY", failureOf(() -> cuEventQuery(end)));
        assertEquals("CUDA_ERROR_NOT_READY", failureOf(() -> cuStreamQuery(other)));
        gate.complete(null);
        cuEventSynchronize(end);
        cuStreamSynchronize(other);
        assertEquals(List.of(stream, CUDA_SUCCESS, "first", "second"), seen);
        assertTrue(floatOf(milliseconds -> cuEventElapsedTime(milliseconds, start, end)) > 0);
    }

    @Test
    void valuesAreWrittenAndWaitedFor() {
        CUdeviceptr memory = zeroed(24);

        cuStreamWriteValue32(stream, memory, -7, 0);
        cuStreamWriteValue64(stream, memory.withByteOffset(8), 1L << 40, 0);
        cuStreamWaitValue32(stream, memory, -7, CU_STREAM_WAIT_VALUE_EQ);
        cuStreamWaitValue64(stream, memory.withByteOffset(8), 1L << 40, CU_STREAM_WAIT_VALUE_EQ);
        cuMemsetD32Async(memory.withByteOffset(16), 1, 1, stream);

        assertArrayEquals(new int[] {-7, 0, 0, 256, 1, 0}, ints(memory, 6));
    }

    private CUstream independentStream() {
        return owned(
                new CUstream(), blank -> cuStreamCreate(blank, CU_STREAM_NON_BLOCKING), JCudaDriver::cuStreamDestroy);
    }
}
