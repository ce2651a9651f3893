package jcuda.compat;

import java.util.Objects;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.StreamLock;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;
import org.jspecify.annotations.Nullable;

/** The shape of a kernel's launch, and the stream that it goes to. Each method returns a changed copy. */
public final class Launch {
    private static final int USUAL_BLOCK = 256;

    /** The size of a grid in blocks, or of a block in threads. */
    record Size(int x, int y, int z) {
        Size {
            if (x < 0 || y < 0 || z < 0) {
                throw new IllegalArgumentException("A launch cannot have the size " + x + " x " + y + " x " + z);
            }
        }

        boolean isEmpty() {
            return x == 0 || y == 0 || z == 0;
        }

        @Override
        public String toString() {
            return x + " x " + y + " x " + z;
        }
    }

    private final Size grid;
    private final Size block;
    private final int sharedBytes;
    private final @Nullable CudaStream stream;

    private Launch(Size grid, Size block, int sharedBytes, @Nullable CudaStream stream) {
        this.grid = grid;
        this.block = block;
        this.sharedBytes = sharedBytes;
        this.stream = stream;
    }

    /** That many blocks of that many threads, on the default stream. Without blocks, nothing is launched. */
    public static Launch of(int blocks, int threadsPerBlock) {
        return new Launch(new Size(blocks, 1, 1), new Size(threadsPerBlock, 1, 1), 0, null);
    }

    /** At least that many threads, in blocks of 256. The kernel must leave out those beyond the number. */
    public static Launch covering(long threads) {
        if (threads < 0 || threads > (long) Integer.MAX_VALUE * USUAL_BLOCK) {
            throw new IllegalArgumentException("A launch cannot have " + threads + " threads");
        }
        return of((int) ((threads + USUAL_BLOCK - 1) / USUAL_BLOCK), USUAL_BLOCK);
    }

    /** With a grid of three dimensions. */
    public Launch withGrid(int x, int y, int z) {
        return new Launch(new Size(x, y, z), block, sharedBytes, stream);
    }

    /** With blocks of three dimensions. */
    public Launch withBlock(int x, int y, int z) {
        return new Launch(grid, new Size(x, y, z), sharedBytes, stream);
    }

    /** With dynamic shared memory for each block. */
    public Launch withSharedBytes(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("A launch cannot have " + bytes + " bytes of shared memory");
        }
        return new Launch(grid, block, bytes, stream);
    }

    /** On a stream. */
    public Launch on(CudaStream target) {
        return new Launch(grid, block, sharedBytes, Objects.requireNonNull(target, "stream"));
    }

    @Override
    public String toString() {
        return grid + " blocks of " + block + " threads, with " + sharedBytes + " bytes of shared memory";
    }

    /** Returns the status of {@code cuLaunchKernel}. */
    int enqueue(Frame frame, long function, long parameters) {
        long queue = stream == null ? 0 : stream.use(frame);
        return grid.isEmpty()
                ? CUresult.CUDA_SUCCESS
                : StreamLock.enqueue(
                        queue,
                        () -> Backend.DRIVER
                                .get()
                                .cuLaunchKernel(
                                        function,
                                        grid.x(),
                                        grid.y(),
                                        grid.z(),
                                        block.x(),
                                        block.y(),
                                        block.z(),
                                        sharedBytes,
                                        queue,
                                        parameters,
                                        0));
    }
}
