package jcuda.compat.cpu.internal.kernel;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.ptx.internal.PtxModule;
import jcuda.compat.ptx.internal.device.Region;

/** A module that has been loaded. It ends with its context. */
final class CpuModule {
    static final HandleTable<CpuModule> HANDLES = new HandleTable<>("module", Status.INVALID_HANDLE);

    private final CpuContext context;
    private final Map<String, Allocation> variables = new HashMap<>();
    private final Map<String, CpuFunction> functions = new LinkedHashMap<>();
    private final Runnable ending = this::end;
    private final long handle;
    private volatile boolean ended;

    CpuModule(CpuContext context, PtxModule code) {
        this.context = context;
        try {
            code.load(this::allocate).forEach((name, kernel) -> functions.put(name, new CpuFunction(this, kernel)));
        } catch (RuntimeException failure) {
            end();
            throw failure;
        }
        handle = HANDLES.add(this);
        context.endings().add(ending);
    }

    long handle() {
        return handle;
    }

    CpuContext context() {
        return context;
    }

    boolean hasEnded() {
        return ended;
    }

    CpuFunction function(String name) {
        return found("kernel", name, functions);
    }

    Allocation variable(String name) {
        return found("variable", name, variables);
    }

    /** What a GPU's compiler would log, one line for each kernel. */
    String summary() {
        return functions.values().stream().map(CpuFunction::summary).collect(Collectors.joining("\n"));
    }

    /** Its launches may still need its variables. */
    void unload() {
        context.synchronize();
        context.endings().remove(ending);
        end();
    }

    private Region allocate(String name, long bytes, int alignment, boolean managed) {
        Allocation allocation = context.allocate(managed ? Kind.MANAGED : Kind.DEVICE, bytes, 0, 0);
        allocation.reserveFor("the variable " + name);
        allocation.markWritten(allocation.address(), Shape.linear(bytes));
        variables.put(name, allocation);
        return new AllocationRegion(allocation);
    }

    private void end() {
        ended = true;
        HANDLES.removeIf(module -> module == this);
        CpuFunction.HANDLES.removeIf(function -> function.module() == this);
        variables.values().forEach(context::free);
    }

    private static <T> T found(String kind, String name, Map<String, T> all) {
        T found = all.get(name);
        if (found == null) {
            String hint = all.keySet().stream()
                    .filter(other -> other.startsWith("_Z") && other.contains(name.length() + name))
                    .findFirst()
                    .map(other -> ", but it has " + other + ": C++ mangles a name unless it is extern \"C\"")
                    .orElse("");
            throw Status.NOT_FOUND.because("the module has no " + kind + " " + name + hint);
        }
        return found;
    }
}
