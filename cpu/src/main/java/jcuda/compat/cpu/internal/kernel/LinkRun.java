package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_CUBIN;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.ptx.internal.PtxModule;

/** One run of the linker, and its functions. What it makes is the PTX of its inputs, one after the other. */
public final class LinkRun {
    private static final HandleTable<LinkRun> HANDLES = new HandleTable<>("linker's state", Status.INVALID_HANDLE);

    /** The last type of input. JCuda's name for it is deprecated. */
    private static final int NVVM = 5;

    private static final String EMPTY_MODULE = ".version 7.0\n.target sm_75\n.address_size 64\n";

    private final JitReport report;
    private final StringBuilder ptx = new StringBuilder();
    private final List<Long> images = new ArrayList<>();

    private LinkRun(JitReport report) {
        this.report = report;
    }

    @Implements("cuLinkCreate")
    static void create(CpuContext context, int count, long options, long values, long state) {
        Host.checked("the result", state, Long.BYTES);
        Host.putLong(state, HANDLES.add(new LinkRun(new JitReport(count, options, values))));
    }

    /** The type is not believed, since what a program takes for a cubin is PTX here. */
    @Implements("cuLinkAddData")
    static void addData(long state, int type, long data, long bytes, long name, int count, long options, long values) {
        String label = name == 0 ? "the input" : memory().getString(Host.checked("the name", name, 1));
        HANDLES.get(state).add(type, () -> ModuleCode.at(label, data, bytes));
    }

    @Implements("cuLinkAddFile")
    static void addFile(long state, int type, long path, int count, long options, long values) {
        HANDLES.get(state).add(type, () -> ModuleCode.inFile(path));
    }

    @Implements("cuLinkComplete")
    static void complete(long state, long image, long bytes) {
        HANDLES.get(state).complete(image, bytes);
    }

    @Implements("cuLinkDestroy")
    static void destroy(long state) {
        HANDLES.remove(state).freeImages();
    }

    private synchronized void add(int type, Supplier<String> input) {
        StatusException.requireWithin("the type", type, CU_JIT_INPUT_CUBIN, NVVM);
        report.of(() -> {
            if (type == NVVM) {
                throw Status.NOT_SUPPORTED.because("code for link-time optimisation needs a GPU");
            }
            String unit = input.get();
            PtxModule.check(unit);
            return ptx.append(unit).append('\n');
        });
    }

    private synchronized void complete(long image, long bytes) {
        Host.checked("the result", image, Long.BYTES);
        String all = ptx.isEmpty() ? EMPTY_MODULE : ptx.toString();
        report.of(() -> PtxModule.link(all));
        byte[] text = (all + "\0").getBytes(StandardCharsets.ISO_8859_1);
        long address = memory().allocate(text.length);
        images.add(address);
        memory().view(address, text.length).put(text);
        Host.putLong(image, address);
        Host.putLongIfWanted(bytes, text.length);
    }

    private synchronized void freeImages() {
        images.forEach(memory()::free);
    }
}
