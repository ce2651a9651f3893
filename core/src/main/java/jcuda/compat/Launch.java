package jcuda.compat;

import java.util.Objects;
import jcuda.compat.internal.facade.StreamHandle;
import org.jspecify.annotations.Nullable;

/** The shape of a kernel's launch, and the stream that it goes to. Each method returns a changed copy. */
public final class Launch {
    private static final int WARP = 32;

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

    /** The threads that a launch must have at least. */
    private record Extent(long x, long y, long z) {
        Size gridOf(Size block) {
            return new Size(blocks(x, block.x), blocks(y, block.y), blocks(z, block.z));
        }

        private static int blocks(long threads, int threadsPerBlock) {
            if (threads < 0 || threadsPerBlock == 0 || threads > (long) Integer.MAX_VALUE * threadsPerBlock) {
                throw new IllegalArgumentException(
                        "A launch cannot have " + threads + " threads in blocks of " + threadsPerBlock);
            }
            return (int) ((threads + threadsPerBlock - 1) / threadsPerBlock);
        }
    }

    /** Its extent is null if the grid was given, and not derived. */
    private record Shape(Size grid, Size block, @Nullable Extent extent, boolean byOccupancy) {}

    private final Shape shape;
    private final int sharedBytes;
    private final StreamHandle stream;

    private Launch(Shape shape, int sharedBytes, StreamHandle stream) {
        this.shape = shape;
        this.sharedBytes = sharedBytes;
        this.stream = stream;
    }

    /** That many blocks of that many threads, on the default stream. Without blocks, nothing is launched. */
    public static Launch of(int blocks, int threadsPerBlock) {
        return new Launch(
                new Shape(new Size(blocks, 1, 1), new Size(threadsPerBlock, 1, 1), null, false),
                0,
                StreamHandle.DEFAULT);
    }

    /** At least that many threads, in blocks of 256. The kernel must leave out those beyond the number. */
    public static Launch covering(long threads) {
        return covering(new Extent(threads, 1, 1), new Size(256, 1, 1));
    }

    /** The same in two dimensions, in blocks of 32 x 8. */
    public static Launch covering(long x, long y) {
        return covering(new Extent(x, y, 1), new Size(WARP, 8, 1));
    }

    /** The same in three dimensions, in blocks of 32 x 4 x 2. */
    public static Launch covering(long x, long y, long z) {
        return covering(new Extent(x, y, z), new Size(WARP, 4, 2));
    }

    /** With just this grid, whatever it was to cover before. */
    public Launch withGrid(int x, int y, int z) {
        return with(new Shape(new Size(x, y, z), shape.block, null, false));
    }

    /** With other blocks. A launch that covers a number of threads gets as many of them as that takes. */
    public Launch withBlock(int x, int y, int z) {
        Size block = new Size(x, y, z);
        Extent extent = shape.extent;
        return with(new Shape(extent == null ? shape.grid : extent.gridOf(block), block, extent, false));
    }

    /**
     * With blocks of the size at which CUDA expects the kernel to keep the device busiest. The kernel must work with
     * any size.
     *
     * @throws IllegalStateException unless it {@linkplain #covering(long) covers} a number of threads
     */
    public Launch withBlockByOccupancy() {
        if (shape.extent == null) {
            throw new IllegalStateException(
                    "Only a launch that is covering a number of threads can have its block chosen");
        }
        return with(new Shape(shape.grid, shape.block, shape.extent, true));
    }

    /** With dynamic shared memory for each block. */
    public Launch withSharedBytes(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("A launch cannot have " + bytes + " bytes of shared memory");
        }
        return new Launch(shape, bytes, stream);
    }

    /** On a stream. */
    public Launch on(CudaStream target) {
        return new Launch(
                shape, sharedBytes, Objects.requireNonNull(target, "stream").handle());
    }

    @Override
    public String toString() {
        String blocks =
                shape.byOccupancy ? "blocks by occupancy" : shape.grid + " blocks of " + shape.block + " threads";
        return blocks + ", with " + sharedBytes + " bytes of shared memory";
    }

    Size grid() {
        return shape.grid;
    }

    Size block() {
        return shape.block;
    }

    int sharedBytes() {
        return sharedBytes;
    }

    StreamHandle stream() {
        return stream;
    }

    boolean isByOccupancy() {
        return shape.byOccupancy;
    }

    /** With blocks of up to that many threads. A warp lies along x, where it reads neighbouring elements. */
    Launch withThreads(int threads) {
        Extent extent = Objects.requireNonNull(shape.extent);
        int x = extent.y == 1 && extent.z == 1 ? threads : Math.min(threads, WARP);
        int y = (int) Math.max(Math.min(threads / x, extent.y), 1);
        return withBlock(x, y, (int) Math.max(Math.min(threads / x / y, extent.z), 1));
    }

    private Launch with(Shape other) {
        return new Launch(other, sharedBytes, stream);
    }

    private static Launch covering(Extent extent, Size block) {
        return new Launch(new Shape(extent.gridOf(block), block, extent, false), 0, StreamHandle.DEFAULT);
    }
}
