package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUlimit.CU_LIMIT_STACK_SIZE;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.AddressSpace;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Allocator;
import jcuda.compat.cpu.internal.memory.Checking;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.internal.platform.Daemons;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.ptx.internal.Kernel;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Heap;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.device.Region;
import org.jspecify.annotations.Nullable;

/** One launch while it runs. It holds each allocation that the kernel finds, and makes a fault the context's. */
final class KernelRun implements Device {
    private static final long IDLE_SECONDS = 5;
    /** A worker never waits for a thread, since the launch that has that one may be waiting for this launch. */
    private static final Executor WORKERS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            blocks -> Daemons.create("jcuda-cpu-kernel", blocks));

    private static final int WORKSPACE_BYTES = 8;

    private final CpuContext context;
    private final Map<Allocation, Region> held = new HashMap<>();
    private final Set<String> findings = new LinkedHashSet<>();
    private @Nullable Allocation workspace;

    private KernelRun(CpuContext context) {
        this.context = context;
    }

    static void run(KernelLaunch launch, CpuContext context) {
        KernelRun run = new KernelRun(context);
        String name = launch.function().kernel().name();
        try {
            run.run(launch);
        } catch (KernelFault fault) {
            context.fail(statusOf(fault.reason()).because(String.valueOf(fault.getMessage())));
        } catch (StatusException refused) {
            context.fail(Status.LAUNCH_FAILED.because("the kernel " + name + " failed: " + refused.explanation()));
        } catch (RuntimeException | Error unexpected) {
            // This may be a thread of ours, on which nobody would see it.
            context.fail(Status.LAUNCH_FAILED.because(
                    "the CPU back end failed in the kernel " + name + ": " + traceOf(unexpected)));
        } finally {
            run.release();
        }
    }

    @Override
    public synchronized @Nullable Region regionAt(long address) {
        Allocation found = AddressSpace.lookUp(address).orElse(null);
        KernelHeaps.Made heap = KernelHeaps.find(context);
        // Of the heap, only the pieces may be used, each within its own bounds.
        return found == null || (heap != null && found == heap.allocation()) ? null : hold(found);
    }

    @Override
    public String describe(long address) {
        return AddressSpace.describe(address);
    }

    @Override
    public @Nullable Heap heap() {
        KernelHeaps.Made made = KernelHeaps.find(context);
        return made == null ? null : made.heap();
    }

    @Override
    public int cores() {
        return LaunchLimits.PROCESSORS;
    }

    @Override
    public void execute(Runnable worker) {
        WORKERS.execute(worker);
    }

    @Override
    public boolean isCancelled() {
        return context.fault() != null;
    }

    @Override
    public void print(String text) {
        write(System.out, text);
    }

    @Override
    public void printError(String text) {
        write(System.err, text);
    }

    @Override
    public synchronized void report(String finding) {
        findings.add(finding);
        PrintedFindings.printOnce(finding);
    }

    private void run(KernelLaunch launch) {
        Kernel kernel = launch.function().kernel();
        if (kernel.usesHeap()) {
            KernelHeaps.ensure(context);
        }
        kernel.run(
                new Launch(
                        launch.grid(),
                        launch.block(),
                        launch.sharedBytes(),
                        launch.parameters(),
                        context.limit(CU_LIMIT_STACK_SIZE),
                        launch.isCooperative() ? makeWorkspace() : 0,
                        Allocator.CHECKING != Checking.OFF),
                this);
        failIfStrict();
    }

    private synchronized void failIfStrict() {
        if (Allocator.CHECKING == Checking.STRICT && !findings.isEmpty()) {
            context.fail(Status.LAUNCH_FAILED.because(
                    "jcuda.cpu.strict is set, and the launch has bugs:\n" + String.join("\n", findings)));
        }
    }

    private synchronized long makeWorkspace() {
        Allocation made = context.allocate(Kind.DEVICE, WORKSPACE_BYTES, 0, 0);
        workspace = made;
        made.markWritten(made.address(), Shape.linear(WORKSPACE_BYTES));
        memory().zero(made.storageOf(made.address()), WORKSPACE_BYTES);
        return made.address();
    }

    /** Returns null if another thread has just freed it. */
    private @Nullable Region hold(Allocation allocation) {
        try {
            return held.computeIfAbsent(allocation, absent -> {
                allocation.hold("");
                return new AllocationRegion(allocation);
            });
        } catch (StatusException freed) {
            return null;
        }
    }

    private synchronized void release() {
        held.keySet().forEach(Allocation::release);
        if (workspace != null) {
            context.free(workspace);
        }
    }

    private static Status statusOf(KernelFault.Reason reason) {
        return switch (reason) {
            case ILLEGAL_ADDRESS -> Status.ILLEGAL_ADDRESS;
            case MISALIGNED_ADDRESS -> Status.MISALIGNED_ADDRESS;
            case INVALID_ADDRESS_SPACE -> Status.INVALID_ADDRESS_SPACE;
            case INVALID_PC -> Status.INVALID_PC;
            case ASSERT -> Status.ASSERT;
            case TRAP, OUT_OF_MEMORY -> Status.LAUNCH_FAILED;
            case DEADLOCK -> Status.LAUNCH_TIMEOUT;
        };
    }

    private static String traceOf(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString().strip();
    }

    private static void write(PrintStream stream, String text) {
        stream.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
        stream.flush();
    }
}
