package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.cudaError.cudaSuccess;

import java.util.stream.Stream;
import jcuda.compat.cpu.internal.device.ThreadState;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaError;

/** The last error, and the texts of statuses. */
final class ErrorFunctions {
    private static final String UNKNOWN = "unrecognized error code";

    private ErrorFunctions() {}

    @Implements(value = "cudaGetLastError", anytime = true)
    static int takeLast() {
        int status = peekAtLast();
        ThreadState.current().setLastError(cudaSuccess);
        return status;
    }

    @Implements(value = "cudaPeekAtLastError", anytime = true)
    static int peekAtLast() {
        return ThreadState.current().lastError();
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
        StatusException.require(name.startsWith("CUDA_"), "there is no status " + status);
        return name;
    }

    /** A status that never arises here is described by its name. */
    private static String describe(int status, String name) {
        return Stream.of(Status.values())
                .filter(each -> each.inRuntime() == status)
                .map(Status::description)
                .findFirst()
                .orElse(status == cudaSuccess ? "no error" : name);
    }
}
