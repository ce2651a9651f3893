package jcuda.compat.cpu.internal.cuda;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.Transfer;

/** The two ends of a copy. */
record Route(Transfer.End target, Transfer.End source) {
    /** Copies as the functions without a stream do. */
    void copy(Api api) {
        Transfer.now(api.context(), target, source);
    }

    void copy(Api api, long stream) {
        Transfer.on(api.stream(stream), target, source);
    }
}
