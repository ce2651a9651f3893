package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_HOST;

import jcuda.compat.cpu.internal.dispatch.NativeCallbacks;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** The call of a C function of the program's. */
public record HostFunction(long function, long userData) implements Command {
    public HostFunction {
        StatusException.require(function != 0, "the function is null");
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_HOST;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        try (Work work = new Work(stream)) {
            work.submit(
                    WorkKind.HOST_FUNCTION,
                    () -> ThreadState.current()
                            .runHostFunction(() -> NativeCallbacks.call(function, "void(long)", userData)));
        }
    }
}
