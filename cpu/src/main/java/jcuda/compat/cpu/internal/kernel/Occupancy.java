package jcuda.compat.cpu.internal.kernel;

import static jcuda.driver.CUoccupancy_flags.CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.NativeCallbacks;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;

/** The occupancy calculator, for a multiprocessor with the nominal {@link LaunchLimits}. */
public final class Occupancy {
    private Occupancy() {}

    @Implements("cuOccupancyMaxActiveBlocksPerMultiprocessor")
    static void blocks(long blocks, long function, int threads, long sharedBytes) {
        blocks(blocks, function, threads, sharedBytes, 0);
    }

    @Implements("cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags")
    static void blocks(long blocks, long function, int threads, long sharedBytes, int flags) {
        StatusException.requireFlags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
        StatusException.require(threads > 0, "the size of a block is not positive");
        Host.putInt(blocks, CpuFunction.of(function).residentBlocks(threads, sharedBytes));
    }

    @Implements("cuOccupancyAvailableDynamicSMemPerBlock")
    static void sharedBytes(long bytes, long handle, int blocks, int threads) {
        CpuFunction function = CpuFunction.of(handle);
        StatusException.require(
                threads > 0 && blocks > 0 && blocks <= function.residentBlocks(threads, 0),
                "a multiprocessor cannot hold " + blocks + " blocks of " + threads + " threads");
        int share = LaunchLimits.PROCESSOR_SHARED_BYTES / blocks
                - LaunchLimits.RESERVED_SHARED_BYTES
                - function.kernel().staticSharedBytes();
        Host.putLong(bytes, Math.min(share, function.maxDynamicSharedBytes()));
    }

    @Implements("cuOccupancyMaxPotentialBlockSize")
    static void suggest(long grid, long block, long function, long callback, long sharedBytes, int limit) {
        suggest(grid, block, function, callback, sharedBytes, limit, 0);
    }

    /** The largest of the blocks that give a multiprocessor the most threads. */
    @Implements("cuOccupancyMaxPotentialBlockSizeWithFlags")
    static void suggest(long grid, long block, long handle, long callback, long sharedBytes, int limit, int flags) {
        CpuFunction function = CpuFunction.of(handle);
        StatusException.requireFlags(flags, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
        StatusException.require(limit >= 0, "the limit is negative");
        int bestThreads = 0;
        int bestBlocks = 0;
        int threads = limit == 0 ? function.maxThreads() : Math.min(limit, function.maxThreads());
        for (; threads > 0; threads = (threads - 1) & -LaunchLimits.WARP) {
            long bytes = callback == 0 ? sharedBytes : NativeCallbacks.ask(callback, "long(int)", threads);
            int blocks = function.residentBlocks(threads, bytes);
            if (blocks * threads > bestBlocks * bestThreads) {
                bestThreads = threads;
                bestBlocks = blocks;
            }
        }
        Host.putInt(grid, bestBlocks * LaunchLimits.PROCESSORS);
        Host.putInt(block, bestThreads);
    }
}
