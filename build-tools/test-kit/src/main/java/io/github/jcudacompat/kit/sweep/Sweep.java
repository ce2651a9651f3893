package io.github.jcudacompat.kit.sweep;

import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.EntryClasses;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.LogLevel;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.platform.Daemons;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUgraph;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.runtime.cudaStream_t;

/**
 * Makes every mistake in every function of one library, one at a time. It notes each in a journal first, so that a
 * crash names its cause and another process can go on after it.
 */
final class Sweep {
    static final String TRYING = "trying ";
    static final String WRONG = "wrong ";
    static final String REFUSED = "refused ";

    /** The exit status after a kernel has faulted, which ends the context and not the JVM. */
    static final int FAULTED = 3;

    /** The exit status after a call that did not return. */
    static final int STUCK = 4;

    private static final int PATIENCE_SECONDS = 20;

    private static final SweepRules RULES = SweepRules.CURRENT;

    private static final Pattern LEFT_OUT = Pattern.compile(Backends.isGpu() ? RULES.leftOutOnGpu() : "");

    @FunctionalInterface
    private interface Check {
        Optional<String> problemWith(ValidArguments valid);
    }

    private final PrintStream journal;
    private final int skipped;
    private final List<DeadHandles> dead;
    private volatile int tried;

    private Sweep(PrintStream journal, int skipped) {
        this.journal = journal;
        this.skipped = skipped;
        restoreContext();
        this.dead = List.of(DeadHandles.destroyed(), DeadHandles.orphaned());
        restoreContext();
    }

    /** Takes the journal, the number of mistakes to skip, and which of how many shares of the functions to take. */
    public static void main(String[] args) throws Exception {
        EntryClasses.setLogLevel(LogLevel.LOG_QUIET);
        try (PrintStream journal = new PrintStream(new FileOutputStream(args[0], true))) {
            Sweep sweep = new Sweep(journal, Integer.parseInt(args[1]));
            Daemons.create("watchdog", sweep::watch).start();
            Project.libraries().stream()
                    .filter(library -> library.name().equals(SweepRules.library()))
                    .flatMap(library -> share(Entry.of(library), Integer.parseInt(args[2]), Integer.parseInt(args[3])))
                    .filter(entry -> !(entry.function().body() instanceof Function.Unsupported
                            || entry.function().body() instanceof Function.Retired))
                    .filter(entry -> !RULES.leavesOut(entry.function()))
                    .forEach(sweep::sweep);
        }
    }

    private static Stream<Entry> share(List<Entry> entries, int share, int shares) {
        return IntStream.range(0, entries.size())
                .filter(i -> i % shares == share)
                .mapToObj(entries::get);
    }

    private void watch() {
        for (int seen = -1; seen != tried; LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS))) {
            seen = tried;
        }
        Runtime.getRuntime().halt(STUCK);
    }

    private void sweep(Entry entry) {
        boolean routine = RULES.keepsItsHandle(entry.function().name());
        try (ValidArguments shared = new ValidArguments()) {
            Mistakes mistakes = new Mistakes(dead, shared.operand("spare"), shared, Backends.isGpu());
            for (Slot slot : entry.parameters()) {
                for (Mistake mistake : mistakes.at(slot)) {
                    if (LEFT_OUT.matcher(slot + ": " + mistake.name()).matches()) {
                        continue;
                    }
                    attempt(
                            entry,
                            routine ? shared : null,
                            slot + ": " + mistake.name(),
                            valid -> check(entry, slot, mistake, valid));
                }
            }
            attempt(entry, shared, entry.function().name() + ": in the wrong mode", valid -> checkModes(entry, valid));
            // Last, so that it undoes what the mistakes have set.
            if (!entry.parameters().isEmpty()) {
                attempt(entry, null, entry.function().name() + ": no mistake", valid -> {
                    Object outcome = validOutcome(entry, valid);
                    if (!Integer.valueOf(0).equals(outcome)) {
                        journal.println(REFUSED + entry.function().name() + " " + outcome);
                    }
                    return Optional.empty();
                });
            }
        }
    }

    private void attempt(Entry entry, ValidArguments shared, String name, Check check) {
        if (tried++ < skipped) {
            return;
        }
        journal.print(TRYING + name + "\n");
        try (ValidArguments own = new ValidArguments()) {
            check.problemWith(shared == null ? own : shared)
                    .ifPresent(problem -> journal.println(WRONG + name + " " + problem));
        }
        RULES.restoreAfter(entry.function().name());
        if (entry.function().name().matches(".*(Ctx|Device).*")) {
            restoreContext();
        }
        if (cuCtxSynchronize() != CUresult.CUDA_SUCCESS) {
            Runtime.getRuntime().halt(FAULTED);
        }
    }

    private Optional<String> check(Entry entry, Slot slot, Mistake mistake, ValidArguments valid) {
        Object[] arguments = valid.argumentsFor(entry);
        int position = entry.parameters().indexOf(slot);
        arguments[position] = mistake.value().apply(arguments[position]);
        // A GPU may have given a destroyed handle's value to a new object, and then it is no mistake.
        if (dead.stream().anyMatch(each -> each.hasLive(arguments[position]))) {
            return Optional.empty();
        }
        Object before = Snapshot.of(arguments);
        Object outcome = entry.call(arguments);
        cuCtxSynchronize();
        boolean failed = failed(entry, outcome);
        if (!Canaries.areAlive()) {
            return Optional.of("wrote outside a buffer");
        }
        if (failed
                && (outcome instanceof Throwable || !hasOutputsOnFailure(entry))
                && !before.equals(Snapshot.of(arguments))) {
            return Optional.of("changed an output, and gave " + outcome);
        }
        return mistake.judge(outcome, failed);
    }

    /** Arrays where the address must last: as scalars in the device's pointer mode, and in a copy that is captured. */
    private static Optional<String> checkModes(Entry entry, ValidArguments valid) {
        boolean scalars = entry.parameters().stream()
                .anyMatch(slot -> slot.kind() == Kind.SCALAR || slot.kind() == Kind.LONG_SCALAR);
        boolean copy = entry.function()
                .name()
                .matches("cu.*(Memcpy(?!Peer|Async|DtoD|3DPeer)|[GS]et(Vector|Matrix)).*Async.*|cudaMemcpyAsync");
        if (!scalars && !copy) {
            return Optional.empty();
        }
        Object[] arguments = valid.argumentsFor(entry);
        Object last = arguments[arguments.length - 1];
        CUstream stream =
                last instanceof cudaStream_t other ? new CUstream(other) : last instanceof CUstream same ? same : null;
        if (scalars) {
            RULES.putScalarsOnDevice(arguments[0]);
        } else {
            cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED);
        }
        Object outcome = entry.call(arguments);
        if (!scalars) {
            cuStreamEndCapture(stream, new CUgraph());
        }
        boolean right = scalars && !Queries.deviceAddressesPageableMemory()
                ? outcome instanceof IllegalArgumentException
                : outcome instanceof Integer;
        return right ? Optional.empty() : Optional.of("gave " + outcome);
    }

    /** Returns the status or the exception. A routine with a result leaves its status to be fetched. */
    private static Object validOutcome(Entry entry, ValidArguments valid) {
        Object[] arguments = valid.argumentsFor(entry);
        boolean leavesStatus =
                entry.function().result() != null && entry.function().isRoutine();
        if (leavesStatus) {
            RULES.lastError();
        }
        Object outcome = entry.call(arguments);
        return failed(entry, outcome) ? outcome : leavesStatus ? RULES.lastError() : 0;
    }

    private static boolean failed(Entry entry, Object outcome) {
        return outcome instanceof Throwable || (entry.function().result() == null && !outcome.equals(0));
    }

    /** These report on their failure in an output. */
    private static boolean hasOutputsOnFailure(Entry entry) {
        return entry.function().always()
                || entry.function().name().matches("cuGraphExecUpdate|cuMemExport.*")
                || RULES.hasOutputsOnFailure(entry.function().name());
    }

    private static void restoreContext() {
        CUcontext primary = new CUcontext();
        cuInit(0);
        cuDevicePrimaryCtxRetain(primary, new CUdevice());
        cuCtxSetCurrent(primary);
    }
}
