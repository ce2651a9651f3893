package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.cudaError.cudaSuccess;

import java.util.stream.Stream;
import jcuda.compat.cpu.internal.call.Fault;
import jcuda.compat.cpu.internal.call.Implements;
import jcuda.compat.cpu.internal.call.Refusal;
import jcuda.compat.cpu.internal.device.Caller;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaError;

/** The last error, and the texts of statuses. */
final class Errors {
    private static final String UNKNOWN = "unrecognized error code";

    private Errors() {}

    @Implements(value = "cudaGetLastError", anytime = true)
    static int takeLast() {
        int status = peekAtLast();
        Caller.current().setLastError(cudaSuccess);
        return status;
    }

    @Implements(value = "cudaPeekAtLastError", anytime = true)
    static int peekAtLast() {
        return Caller.current().lastError();
    }

    @Implements(value = "cudaGetErrorName", anytime = true)
    static long runtimeName(int status) {
        return ConstantStrings.addressOf(nameInRuntime(status));
    }

    @Implements(value = "cudaGetErrorString", anytime = true)
    static long runtimeDescription(int status) {
        return ConstantStrings.addressOf(describe(status, nameInRuntime(status)));
    }

    @Implements(value = "cuGetErrorName", anytime = true)
    static void driverName(int status, long text) {
        Host.putLong(text, ConstantStrings.addressOf(nameInDriver(status)));
    }

    @Implements(value = "cuGetErrorString", anytime = true)
    static void driverDescription(int status, long text) {
        Host.putLong(text, ConstantStrings.addressOf(describe(status, nameInDriver(status))));
    }

    private static String nameInRuntime(int status) {
        String name = cudaError.stringFor(status);
        return name.startsWith("cuda") ? name : UNKNOWN;
    }

    private static String nameInDriver(int status) {
        String name = CUresult.stringFor(status);
        Refusal.require(name.startsWith("CUDA_"), "there is no status " + status);
        return name;
    }

    /** A status that never arises here is described by its name. */
    private static String describe(int status, String name) {
        return Stream.of(Fault.values())
                .filter(fault -> fault.inRuntime() == status)
                .map(Fault::description)
                .findFirst()
                .orElse(status == cudaSuccess ? "no error" : name);
    }
}
