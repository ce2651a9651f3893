package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.HostSizes;
import jcuda.compat.internal.arguments.PointerTables;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.solver.internal.backend.CusolverBackend;
import jcuda.jcusolver.cusolverRfHandle;
import org.jspecify.annotations.Nullable;

/** Checks the host's part of a batch of refactorisations. */
public final class HostBatches {
    private static final Attachment<Integer> SIZE = new Attachment<>(Integer.class);

    /** The cuSOLVER of CUDA 13.0, as {@code cusolverGetVersion} gives it. */
    private static final int BROKEN_VERSION = 12_004;

    private HostBatches() {}

    /** That version crashes on any batch, also when a C program calls it. */
    public static void requireWorkingLibrary() {
        try (Frame frame = Frame.open()) {
            long version = frame.slot();
            if (CusolverBackend.API.get().cusolverGetVersion(version) == 0
                    && memory().getInt(version) == BROKEN_VERSION) {
                throw new RejectedArgument(
                        Failure.NOT_SUPPORTED, "cuSOLVER 12.0.4 crashes on a batch. Refactorise one matrix at a time");
            }
        }
    }

    /** Each entry of the table must lead to the values of one matrix. */
    public static void requireValues(String function, String parameter, Pointer table, int batchSize, int nnz) {
        long bytes = HostSizes.times(nnz, Double.BYTES);
        Bounds.check(function, parameter, table, HostSizes.times(batchSize, Long.BYTES));
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(function, parameter, table);
        try (Frame frame = Frame.open()) {
            long addresses = entries.isEmpty()
                    ? HostArguments.in(frame, function, parameter, table, HostSizes.times(batchSize, Long.BYTES))
                    : 0;
            for (int i = 0; i < batchSize; i++) {
                String name = parameter + "[" + i + "]";
                if (entries.isEmpty()) {
                    HostAddresses.require(
                            function, name, memory().getLong(addresses + (long) i * Long.BYTES), bytes, false);
                } else {
                    Pointer values = entries.get(i) instanceof Pointer pointer ? pointer : new Pointer();
                    Bounds.check(function, name, values, bytes);
                    HostAddresses.require(function, name, values, bytes, false);
                }
            }
        }
    }

    public static void setUp(cusolverRfHandle handle, int batchSize) {
        NativeObject known = HandleLookup.objectOf(handle);
        if (known != null) {
            known.set(SIZE, batchSize);
        }
    }

    public static int batchSizeOf(cusolverRfHandle handle) {
        NativeObject known = HandleLookup.objectOf(handle);
        return Objects.requireNonNullElse(known == null ? null : known.get(SIZE), 1);
    }
}
