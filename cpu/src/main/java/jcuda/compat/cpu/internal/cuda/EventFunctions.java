package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.JCuda.cudaEventBlockingSync;
import static jcuda.runtime.JCuda.cudaEventDefault;
import static jcuda.runtime.JCuda.cudaEventDisableTiming;
import static jcuda.runtime.JCuda.cudaEventInterprocess;
import static jcuda.runtime.JCuda.cudaEventRecordExternal;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.CpuEvent;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;

/** The functions of events. */
final class EventFunctions {
    private static final double NANOS_PER_MILLI = 1e6;

    private EventFunctions() {}

    @Implements("cudaEventCreate")
    static void create(CpuContext context, long event) {
        create(context, event, cudaEventDefault);
    }

    @Implements({"cuEventCreate", "cudaEventCreateWithFlags"})
    static void create(CpuContext context, long event, int flags) {
        StatusException.requireFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
        boolean timed = (flags & cudaEventDisableTiming) == 0;
        StatusException.require(
                !timed || (flags & cudaEventInterprocess) == 0, "an interprocess event cannot be timed");
        Host.putLong(event, CpuEvent.HANDLES.add(new CpuEvent(context, timed)));
    }

    @Implements("{cu,cuda}EventDestroy")
    static void destroy(long event) {
        CpuEvent.HANDLES.remove(event);
    }

    @Implements("{cu,cuda}EventRecord")
    static void record(Api api, long event, long stream) {
        CpuEvent.HANDLES.get(event).record(api.stream(stream));
    }

    @Implements("{cu,cuda}EventRecordWithFlags")
    static void record(Api api, long event, long stream, int flags) {
        refuseExternal(flags);
        record(api, event, stream);
    }

    @Implements("{cu,cuda}StreamWaitEvent")
    static void holdBack(Api api, long stream, long event, int flags) {
        refuseExternal(flags);
        api.stream(stream).waitFor(CpuEvent.HANDLES.get(event));
    }

    @Implements("{cu,cuda}EventQuery")
    static void query(long event) {
        if (!CpuEvent.HANDLES.get(event).end().isDone()) {
            throw Status.NOT_READY.because("the stream has not reached the event");
        }
    }

    @Implements("{cu,cuda}EventSynchronize")
    static void synchronize(long event) {
        CpuEvent.HANDLES.get(event).end().join();
    }

    @Implements("{cu,cuda}EventElapsedTime")
    static void elapsed(long milliseconds, long start, long end) {
        long nanos = CpuEvent.HANDLES.get(end).nanosSince(CpuEvent.HANDLES.get(start));
        Host.putInt(milliseconds, Float.floatToRawIntBits((float) (nanos / NANOS_PER_MILLI)));
    }

    private static void refuseExternal(int flags) {
        if (StatusException.requireFlags(flags, cudaEventRecordExternal) != 0) {
            throw Status.ILLEGAL_STATE.because("only a stream that is being captured takes an external event");
        }
    }
}
