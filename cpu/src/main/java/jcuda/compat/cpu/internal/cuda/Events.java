package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.JCuda.cudaEventBlockingSync;
import static jcuda.runtime.JCuda.cudaEventDefault;
import static jcuda.runtime.JCuda.cudaEventDisableTiming;
import static jcuda.runtime.JCuda.cudaEventInterprocess;
import static jcuda.runtime.JCuda.cudaEventRecordExternal;

import jcuda.compat.cpu.internal.call.Fault;
import jcuda.compat.cpu.internal.call.Implements;
import jcuda.compat.cpu.internal.call.Refusal;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.Context;
import jcuda.compat.cpu.internal.device.Event;
import jcuda.compat.cpu.internal.memory.Host;

/** The functions of events. */
final class Events {
    private static final double NANOS_PER_MILLI = 1e6;

    private Events() {}

    @Implements("cudaEventCreate")
    static void create(Context context, long event) {
        create(context, event, cudaEventDefault);
    }

    @Implements({"cuEventCreate", "cudaEventCreateWithFlags"})
    static void create(Context context, long event, int flags) {
        Refusal.requireFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
        boolean timed = (flags & cudaEventDisableTiming) == 0;
        Refusal.require(!timed || (flags & cudaEventInterprocess) == 0, "an interprocess event cannot be timed");
        Host.putLong(event, Event.HANDLES.add(new Event(context, timed)));
    }

    @Implements("{cu,cuda}EventDestroy")
    static void destroy(long event) {
        Event.HANDLES.remove(event);
    }

    @Implements("{cu,cuda}EventRecord")
    static void record(Api api, long event, long stream) {
        Event.HANDLES.get(event).record(api.stream(stream));
    }

    @Implements("{cu,cuda}EventRecordWithFlags")
    static void record(Api api, long event, long stream, int flags) {
        refuseExternal(flags);
        record(api, event, stream);
    }

    @Implements("{cu,cuda}StreamWaitEvent")
    static void holdBack(Api api, long stream, long event, int flags) {
        refuseExternal(flags);
        api.stream(stream).waitFor(Event.HANDLES.get(event));
    }

    @Implements("{cu,cuda}EventQuery")
    static void query(long event) {
        if (!Event.HANDLES.get(event).end().isDone()) {
            throw Fault.NOT_READY.because("the stream has not reached the event");
        }
    }

    @Implements("{cu,cuda}EventSynchronize")
    static void synchronize(long event) {
        Event.HANDLES.get(event).end().join();
    }

    @Implements("{cu,cuda}EventElapsedTime")
    static void elapsed(long milliseconds, long start, long end) {
        long nanos = Event.HANDLES.get(end).nanosSince(Event.HANDLES.get(start));
        Host.putInt(milliseconds, Float.floatToRawIntBits((float) (nanos / NANOS_PER_MILLI)));
    }

    private static void refuseExternal(int flags) {
        if (Refusal.requireFlags(flags, cudaEventRecordExternal) != 0) {
            throw Fault.ILLEGAL_STATE.because("only a stream that is being captured takes an external event");
        }
    }
}
