package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Kernels.value;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;

/** What a thread does by itself: state spaces, parameters, calls and the heap. */
@Conformance
class KernelLanguageConformanceTest extends WithKernels {
    static final String FILE = "language.cu";

    KernelLanguageConformanceTest() {
        super(FILE);
    }

    @InBothBuilds
    void genericPointersReachEverySpace(Build build) {
        Pointer out = zeros(64);
        launch(kernel(build, "genericPointers"), 1, 64, out, zeros(256));
        assertHolds(out, 64, t -> 16 * (t % 4 == 3 ? 72 : 11 * (100 * (t % 4) + t) + 30) + (1 << t % 4));
    }

    @InBothBuilds
    void dynamicSharedArraysStartTogetherAfterTheStaticOnes(Build build) {
        Pointer out = zeros(300);
        cuLaunchKernel(kernel(build, "dynamicShared"), 3, 1, 1, 100, 1, 1, 1000, null, parameters(out), null);
        assertHolds(out, 300, i -> 1998 * (99 - i % 100) + 1000 * (i / 100) + 1000);
    }

    @InBothBuilds
    void variablesStartInitialisedAndKeepWhatIsWritten(Build build) {
        Pointer out = zeros(16);
        launch(kernel(build, "initialisers"), 1, 2, out);
        assertHolds(out, 'a', -20, 'r', 2, 40, 3, -4, 1, 'b', 0, 'c', -9, 10, 3, -4, 0);

        cuMemcpyHtoD(variable(build, "scale"), Pointer.to(new float[] {8}), Sizeof.FLOAT);
        cuMemcpyHtoD(variable(build, "numbers"), Pointer.to(new int[] {1, 2, 3, 4, 5, 6}), 6 * Sizeof.INT);
        launch(kernel(build, "initialisers"), 1, 2, out);
        assertHolds(out, 'a', 2, 'r', 2, 4, 16, -4, 2, 'b', 6, 'c', -9, 5, 16, -4, 0);
        assertHolds(variable(build, "launches"), 2);
    }

    @InBothBuilds
    void structsArePassedAndReturnedByValue(Build build) {
        ByteBuffer given = ByteBuffer.allocate(48).order(ByteOrder.nativeOrder());
        given.put(0, (byte) 120).putDouble(8, 2.75).putLong(32, 9L << 32).putFloat(40, 0.5f);
        IntStream.range(0, 5).forEach(i -> given.putShort(16 + 2 * i, (short) (10 + i)));
        Pointer out = zeros(6 * 20);

        Kernels.launch(
                kernel(build, "structs"),
                20,
                Pointer.to(out),
                Pointer.to(new byte[] {-3}),
                Pointer.to(given.array()),
                Pointer.to(new short[] {-1}));

        assertHolds(out, 6 * 20, i -> {
            int t = i / 6;
            int list = 9 + (t + 1) % 5 + 1000 * (10 + t % 5);
            return new int[] {(byte) (120 + t), 11, list, t % 2 == 0 ? 9 : -9, 2 * t + 1, 65_532}[i % 6];
        });
    }

    @InBothBuilds
    void localArraysSurviveBarriers(Build build) {
        assertGives(
                kernel(build, "localArrays"),
                1,
                70,
                70,
                t -> IntStream.range(0, 16)
                        .map(i -> (t + 3) * (i + 5) % 23)
                        .sorted()
                        .toArray()[t % 16]);
    }

    @InBothBuilds
    void blocksOfThreeDimensionsEndInAPartialWarp(Build build) {
        Pointer out = zeros(4 * 45 * 12);
        cuLaunchKernel(kernel(build, "indices"), 2, 3, 2, 5, 3, 3, 0, null, parameters(out), null);
        assertHolds(out, 4 * 45 * 12, i -> {
            int t = i / 4 % 45;
            int block = i / 4 / 45;
            return new int[] {t % 32, t < 32 ? 32 : 13, t / 32 * 32, 200 + block / 6 * 10 + t / 15}[i % 4];
        });
    }

    @InBothBuilds
    void recursionGivesEachLevelItsOwnFrame(Build build) {
        int[] fibonacci = {0, 1, 1, 2, 3, 5, 8, 13, 21};
        assertGives(
                kernel(build, "recursion"),
                1,
                40,
                80,
                i -> i % 2 == 0 ? fibonacci[i / 2 % 9] : descend(i / 2 % 4, i / 2));
    }

    @InBothBuilds
    void lanesCallDifferentFunctionsThroughPointers(Build build) {
        assertGives(
                kernel(build, "functionPointers"), 1, 64, 64, t -> new int[] {t + 5, 6 * t, t - 5}[t < 48 ? t % 3 : 1]);
    }

    @InBothBuilds
    void objectsKeepTheirVirtualFunctionsBetweenLaunches(Build build) {
        Pointer out = zeros(40);
        Pointer shapes = zeros(80);
        launch(kernel(build, "makeShapes"), 1, 40, out, shapes);
        launch(kernel(build, "useShapes"), 1, 40, out, shapes);
        assertHolds(out, 40, t -> t % 3 == 0 ? 1_000_000 + 2 * t : t * t);
    }

    @InBothBuilds
    void switchesAndBranchTablesPickTheirCases(Build build) {
        assertGives(kernel(build, "switches"), 1, 48, 48, KernelLanguageConformanceTest::switched);
        assertGives(kernel(build, "branchTable"), 1, 48, 48, t -> new int[] {10, 20, 30, 20}[t % 4]);
    }

    @InBothBuilds
    void heapMemoryLastsUntilItIsFreed(Build build) {
        Pointer out = zeros(96);
        Pointer lists = zeros(192);
        launch(kernel(build, "allocate"), 3, 32, out, lists);
        launch(kernel(build, "sumAndFree"), 2, 48, out, lists);
        assertHolds(out, 96, t -> t * (t + 1) / 2);
        assertGives(kernel(build, "reuseHeap"), 1, 1, 1, i -> 40);
    }

    @InBothBuilds
    void aVeryLargeKernelKeepsAllItsVariables(Build build) {
        CUfunction kernel = Kernels.find(module(build.ptx(LargeKernel.FILE)), "large");
        Pointer out = zeros(40 * LargeKernel.VARIABLES);
        Kernels.launch(kernel, 40, Pointer.to(out), value(LargeKernel.ROUNDS));
        assertHolds(
                out, IntStream.range(0, 40).flatMap(new LargeKernel()::results).toArray());
    }

    private CUdeviceptr variable(Build build, String name) {
        CUdeviceptr address = new CUdeviceptr();
        cuModuleGetGlobal(address, new long[1], module(build.ptx(FILE)), name);
        return address;
    }

    private static int descend(int depth, int above) {
        int own = above + depth;
        return depth == 0 ? 2 * own : descend(depth - 1, own) + 1 + own + 100;
    }

    private static int switched(int t) {
        int value = t;
        for (int step = 0; step < 3 && (t + step) % 12 != 9; step++) {
            value = 1
                    + switch ((t + step) % 12) {
                        case 0 -> value + 7;
                        case 1 -> value * 3 ^ 5;
                        case 2 -> value ^ 5;
                        case 3 -> value - 1;
                        case 4 -> value - 100;
                        case 5 -> value << 2;
                        case 6 -> value / 3;
                        case 7 -> -value;
                        default -> value % 7;
                    };
        }
        return value;
    }
}
