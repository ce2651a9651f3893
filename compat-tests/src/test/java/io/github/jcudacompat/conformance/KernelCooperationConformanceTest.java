package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.InPrimaryContext.read;
import static io.github.jcudacompat.kit.conformance.Kernels.value;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernel;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemHostAlloc;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;

/** What threads do together: barriers, exchanges within a warp, locks, and waiting of other kinds. */
@Conformance
class KernelCooperationConformanceTest extends WithKernels {
    static final String FILE = "cooperation.cu";
    static final String LOCKSTEP = "lockstep.cu";

    KernelCooperationConformanceTest() {
        super(FILE);
    }

    @InBothBuilds
    void barriersWorkInCalleesAndUnderRecursion(Build build) {
        int ranks = sum(0, 128, t -> t);
        int nested = (128 * (ranks % 1000) + ranks) % 1000 + 3;
        assertGives(kernel(build, "barriersInCallees"), 3, 128, 384, i -> ranks + i / 128 * 128 + nested + i % 128);
    }

    @InBothBuilds
    void barriersSeparateTheTilesOfAProduct(Build build) {
        Pointer out = zeros(24 * 24);
        Pointer parameters = Pointer.to(Pointer.to(out), value(24));
        cuLaunchKernel(kernel(build, "tiledProduct"), 3, 3, 1, 8, 8, 1, 0, null, parameters, null);
        assertHolds(out, 24 * 24, i -> sum(0, 24, k -> (i / 24 - k) * k * (i % 24)));
    }

    @InBothBuilds
    void barriersDoNotWaitForThreadsThatHaveExited(Build build) {
        assertGives(kernel(build, "exitedThreads"), 1, 96, 96, t -> t > 40 ? 0 : 3 * (40 - t));
    }

    @InBothBuilds
    void barriersCountAndCombinePredicates(Build build) {
        assertGives(kernel(build, "countingBarriers"), 1, 70, 70, t -> 24_106);
    }

    @InBothBuilds
    void namedBarriersJoinOnlyTheirOwnWarps(Build build) {
        assertGives(
                kernel(build, "namedBarriers"),
                1,
                128,
                128,
                t -> t < 32 ? 0 : t < 64 ? 6 * (63 - t) : 6 + 3 * (191 - t));
    }

    @InBothBuilds
    void exchangesInvolveOnlyTheLanesOfTheirMask(Build build) {
        assertGives(kernel(build, "partialMasks"), 1, 64, 3 * 64, i -> {
            int lane = i / 3 % 32;
            int first = i / 3 - lane;
            int[] thirds = {first + (lane + 3) % 33, lanes(other -> other % 6 == 3), 1};
            int[] rest = {5 * (first + 2) / 2, lanes(other -> other % 3 != 0 && other / 8 == lane / 8), 2};
            return (lane % 3 == 0 ? thirds : rest)[i % 3];
        });
    }

    @InBothBuilds
    void lanesMeetFromBothSidesOfABranch(Build build) {
        assertGives(
                kernel(build, "bothSidesOfABranch"),
                1,
                64,
                64,
                t -> t % 2 == 1 ? 12 - 10 * (t ^ 2) : 12 * (1000 + (t ^ 4)));
    }

    @InBothBuilds
    void shufflesWaitForLanesThatLoopLonger(Build build) {
        assertGives(
                kernel(build, "shufflesAfterUnevenLoops"),
                1,
                64,
                64,
                t -> sum(t & -32, (t & -32) + 32, n -> steps(n + 1)));
    }

    @InBothBuilds
    void valuesDependOnTheWayThatAThreadTook(Build build) {
        Pointer out = zeros(4 * 96);
        Kernels.launch(kernel(build, "seeminglyUniform"), 96, Pointer.to(out), value(7));
        assertHolds(out, 4 * 96, i -> {
            int t = i / 4;
            int shuffled = sum(0, t / 32 + 1, round -> 7 * round + (round == 1 ? 1 : 0));
            return new int[] {7 * (t % 4 + 2), t % 3 + 7, t / 7 + 1, shuffled}[i % 4];
        });
    }

    @InBothBuilds
    void activeLanesShareOneAtomic(Build build) {
        Pointer out = zeros(200);
        launch(kernel(build, "aggregatedAtomics"), 3, 90, out, zeros(1));
        assertHolds(out, 200, i -> i < 180 ? 1 : 0);
    }

    @InBothBuilds
    void spinLocksEndWithinAWarpAndBetweenBlocks(Build build) {
        for (int[] shape : new int[][] {{1, 32}, {1, 100}, {40, 1}, {5, 40}}) {
            Pointer out = zeros(2);
            launch(kernel(build, "globalLock"), shape[0], shape[1], out, zeros(1));
            assertHolds(out, shape[0] * shape[1], shape[0] * sum(0, shape[1], t -> t));
        }
        assertGives(kernel(build, "sharedLock"), 2, 100, 2, block -> 4950);
    }

    @InBothBuilds
    void threadsWaitForLaterOnes(Build build) {
        assertGives(kernel(build, "takingTurns"), 1, 70, 70, t -> 69 - t);
        assertGives(kernel(build, "producerAndConsumer"), 1, 64, 64, t -> t < 32 ? 15 * (31 - t) : 0);
    }

    @InBothBuilds
    void theLastBlockSeesWhatTheOthersFenced(Build build) {
        Pointer out = zeros(1);
        Pointer finished = zeros(1);
        launch(kernel(build, "lastBlockSums"), 30, 64, out, zeros(30), finished);
        assertHolds(out, sum(0, 30 * 64, i -> i));
        assertHolds(finished, 0);
    }

    @InBothBuilds
    void blocksWaitForThoseThatStartedEarlier(Build build) {
        Pointer out = zeros(50);
        launch(kernel(build, "chainedBlocks"), 50, 1, out, zeros(2));
        assertHolds(out, 50, i -> i * (i + 1) / 2);
    }

    @InBothBuilds
    void atomicsLoseNoUpdate(Build build) {
        Pointer total = zeros(2);
        launch(kernel(build, "addDoublesBySwapping"), 20, 64, total);
        assertEquals(20 * 0.25 * sum(0, 64, t -> t), read(total, Double.BYTES).getDouble());
        assertGives(kernel(build, "histogram"), 70, 100, 7, bin -> 1000);
    }

    @InBothBuilds
    void aCooperativeLaunchRunsAllItsBlocksAtOnce(Build build) {
        Pointer out = zeros(6 * 40);
        cuLaunchCooperativeKernel(
                kernel(build, "rotateThroughTheGrid"), 6, 1, 1, 40, 1, 1, 0, null, parameters(out, zeros(1)));
        assertHolds(out, 6 * 40, i -> (i + 150) % 240);
    }

    @InBothBuilds
    void aRunningKernelTalksToTheHostThroughMappedMemory(Build build) throws InterruptedException {
        Pointer host = filled(new Pointer(), blank -> cuMemHostAlloc(blank, 8, CU_MEMHOSTALLOC_DEVICEMAP));
        IntBuffer mailbox =
                host.getByteBuffer(0, 8).order(ByteOrder.nativeOrder()).asIntBuffer();
        mailbox.put(0, 0).put(1, 0);
        Pointer mapped = filled(new CUdeviceptr(), blank -> cuMemHostGetDevicePointer(blank, host, 0));
        Pointer out = zeros(1);

        // With jcuda.debug a launch waits for its kernel, so another thread must answer.
        Thread answering = new Thread(() -> {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
            while (mailbox.get(0) == 0 && System.nanoTime() < deadline) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
            mailbox.put(1, 41 + mailbox.get(0));
        });
        answering.start();
        launch(kernel(build, "waitForTheHost"), 1, 1, out, mapped);
        answering.join();

        assertHolds(out, 42);
        cuMemFreeHost(host);
    }

    @InBothBuilds
    void threadsMayWriteEqualValuesAndNeighbouringBytes(Build build) {
        assertGives(kernel(build, "equalValues"), 3, 64, 1, i -> 7);

        Pointer out = zeros(48);
        launch(kernel(build, "neighbouringBytes"), 3, 64, out);
        byte[] expected = new byte[192];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = (byte) (63 - i / 3 + i % 3);
        }
        assertArrayEquals(expected, read(out, expected.length).array());
    }

    @InBothBuilds
    void aWarpReducesThroughVolatileMemory(Build build) {
        for (CUmodule module : lockstep(build)) {
            assertGives(Kernels.find(module, "reduction"), 3, 128, 3, block -> sum(0, 128, t -> block + t * t));
        }
    }

    @InBothBuilds
    void aWarpScansThroughVolatileMemory(Build build) {
        for (CUmodule module : lockstep(build)) {
            assertGives(Kernels.find(module, "scan"), 1, 64, 64, t -> sum(t & -32, t + 1, other -> other));
        }
    }

    @InBothBuilds
    void aWarpIsInStepAgainAfterUnevenLoops(Build build) {
        for (CUmodule module : lockstep(build)) {
            Pointer out = zeros(9);
            Kernels.launch(Kernels.find(module, "rowSums"), 64, Pointer.to(out), value(9));
            assertHolds(out, 9, row -> sum(7 * row * row, 7 * (row + 1) * (row + 1), entry -> entry % 11));
        }
    }

    /** For an old target, which promises that lanes run in step, and for a current one, where they still do. */
    private List<CUmodule> lockstep(Build build) {
        String ptx = build.ptx(LOCKSTEP);
        return List.of(module(ptx.replace(".target sm_75", ".target sm_60")), module(ptx));
    }

    private static int lanes(IntPredicate member) {
        return sum(0, 32, lane -> member.test(lane) ? 1 << lane : 0);
    }

    private static int steps(int n) {
        return n == 1 ? 0 : 1 + steps(n % 2 == 1 ? 3 * n + 1 : n / 2);
    }
}
