package jcuda.compat.ptx.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;

/** Does all that the compiler could ever do with a text, without running it. */
final class WholeCompilation {
    private static final int MAX_VARIABLE_BYTES = 1 << 20;

    /** What a device would answer with "out of memory". */
    static final class NoRoom extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private record Memory(ByteBuffer buffer) implements Region {
        @Override
        public long address() {
            return 1L << 40;
        }

        @Override
        public long bytes() {
            return buffer.capacity();
        }

        @Override
        public ByteBuffer view(long offset, int bytes) {
            return buffer.slice((int) offset, bytes).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public WrittenBytes written() {
            return null;
        }
    }

    private WholeCompilation() {}

    /** Returns the number of kernels that it compiled, each with and without checks. */
    static int of(String ptx) {
        Collection<Kernel> kernels =
                PtxModule.link(ptx).load(WholeCompilation::allocate).values();
        int compiled = 0;
        for (Kernel kernel : kernels) {
            if (kernel.whyUnsupported().isEmpty()) {
                kernel.compileAll(false);
                kernel.compileAll(true);
                compiled++;
            }
        }
        return compiled;
    }

    private static Region allocate(String name, long bytes, int alignment, boolean managed) {
        if (bytes > MAX_VARIABLE_BYTES) {
            throw new NoRoom();
        }
        return new Memory(ByteBuffer.allocate((int) bytes));
    }
}
