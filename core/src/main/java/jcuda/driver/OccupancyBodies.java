package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.Unchecked;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the occupancy calculator, whose callback has no user data and runs during the call. */
final class OccupancyBodies {
    private static final ThreadLocal<@Nullable Question> CURRENT = new ThreadLocal<>();

    @FunctionalInterface
    private interface Calculator {
        int calculate(long minGridSize, long blockSize, long callback);
    }

    /** One call's callback, and what it threw. */
    private static final class Question {
        static final long ENTRY_POINT = Callbacks.entryPoint(MethodHandles.lookup(), "sharedBytes", "long(int)");

        final CUoccupancyB2DSize callback;

        @Nullable
        Throwable thrown;

        Question(CUoccupancyB2DSize callback) {
            this.callback = callback;
        }

        @SuppressWarnings("unused") // C calls it.
        static long sharedBytes(int blockSize) {
            Question question = Objects.requireNonNull(CURRENT.get());
            try {
                return question.thrown == null ? question.callback.call(blockSize) : 0;
            } catch (Throwable e) {
                question.thrown = e;
                return 0;
            }
        }
    }

    private OccupancyBodies() {}

    static int cuOccupancyMaxPotentialBlockSize(
            int[] minGridSize,
            int[] blockSize,
            CUfunction kernel,
            @Nullable CUoccupancyB2DSize callback,
            long bytes,
            int limit) {
        DriverApi driver = Backend.DRIVER.get();
        return suggest(
                "cuOccupancyMaxPotentialBlockSize",
                minGridSize,
                blockSize,
                callback,
                (grid, block, entry) -> driver.cuOccupancyMaxPotentialBlockSize(
                        grid, block, PointerArguments.handle(kernel), entry, bytes, limit));
    }

    static int cuOccupancyMaxPotentialBlockSizeWithFlags(
            int[] minGridSize,
            int[] blockSize,
            CUfunction kernel,
            @Nullable CUoccupancyB2DSize callback,
            long bytes,
            int limit,
            int flags) {
        DriverApi driver = Backend.DRIVER.get();
        return suggest(
                "cuOccupancyMaxPotentialBlockSizeWithFlags",
                minGridSize,
                blockSize,
                callback,
                (grid, block, entry) -> driver.cuOccupancyMaxPotentialBlockSizeWithFlags(
                        grid, block, PointerArguments.handle(kernel), entry, bytes, limit, flags));
    }

    private static int suggest(
            String function,
            int[] minGridSize,
            int[] blockSize,
            @Nullable CUoccupancyB2DSize callback,
            Calculator calculator) {
        Question outer = CURRENT.get();
        Question question = callback == null ? null : new Question(callback);
        CURRENT.set(question);
        try (Frame frame = Frame.open()) {
            long grid = ArrayArguments.slot(frame, function, "minGridSize", minGridSize.length);
            long block = ArrayArguments.slot(frame, function, "blockSize", blockSize.length);
            int status = calculator.calculate(grid, block, question == null ? 0 : Question.ENTRY_POINT);
            if (question != null && question.thrown != null) {
                throw Unchecked.of(question.thrown);
            }
            if (status == CUresult.CUDA_SUCCESS) {
                minGridSize[0] = memory().getInt(grid);
                blockSize[0] = memory().getInt(block);
            }
            return status;
        } finally {
            CURRENT.set(outer);
        }
    }
}
