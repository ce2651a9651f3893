package jcuda.compat.cpu.internal.blas;

import java.util.List;
import java.util.Locale;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.jcublas.cublasStatus;

/** The version of cuBLAS whose behaviour is presented, and the texts of its statuses. */
final class LibraryInformation {
    /** The major version, the minor one and the patch level, in the order of {@code libraryPropertyType}. */
    private static final List<Integer> VERSION = List.of(12, 6, 0);

    private LibraryInformation() {}

    @Implements("cublasGetVersion")
    static void version(long handle, long version) {
        Host.putInt(version, VERSION.stream().reduce(0, (high, low) -> 100 * high + low));
    }

    @Implements("cublasGetProperty")
    static void property(int type, long value) {
        Host.putInt(value, VERSION.get(StatusException.requireWithin("the property", type, 0, VERSION.size() - 1)));
    }

    @Implements(value = "cublasGetCudartVersion", anytime = true)
    static long runtimeVersion() {
        return 1000L * VERSION.get(0) + 10L * VERSION.get(1);
    }

    @Implements(value = "cublasGetStatusName", anytime = true)
    static long statusName(int status) {
        return ConstantStrings.addressOf(nameOf(status));
    }

    @Implements(value = "cublasGetStatusString", anytime = true)
    static long statusDescription(int status) {
        return ConstantStrings.addressOf(
                nameOf(status).replace("CUBLAS_STATUS_", "").replace('_', ' ').toLowerCase(Locale.ROOT));
    }

    private static String nameOf(int status) {
        String name = cublasStatus.stringFor(status);
        return name.startsWith("CUBLAS_") ? name : "unknown status";
    }
}
