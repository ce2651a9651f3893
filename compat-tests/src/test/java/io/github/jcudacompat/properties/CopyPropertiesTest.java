package io.github.jcudacompat.properties;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Any copy does what a plain loop over its rows does, and touches nothing else. */
class CopyPropertiesTest {
    private static final int KIB = 1 << 10;
    private static final int MARGIN = 64;

    /** Where the path of a copy changes: its thresholds, and the sizes of pieces, slices, slots and buffers. */
    private static final List<Integer> BOUNDARIES = IntStream.of(0, 4, 16, 64, 128, 256, 512, 1024, 2048)
            .mapToObj(size -> size * KIB)
            .toList();

    /** Where a copy needs another buffer, and where its ring wraps around. */
    private static final List<Integer> LARGE_BOUNDARIES =
            IntStream.of(4, 8, 16, 32).mapToObj(size -> size * KIB * KIB).toList();

    /** Where a copy's rows lie in the memory at one of its ends. */
    record Place(int offset, int padding) {}

    record Case(Route route, HostKind host, boolean upload, int width, int rows, Place onHost, Place onDevice) {
        int pitchOf(Place place) {
            return route == Route.VECTOR ? width * (1 + place.padding() % 3) : width + place.padding();
        }

        /** Random bytes around and between the rows too, in a whole number of any element. */
        byte[] memoryFor(Place place, long seed) {
            byte[] content = new byte[(place.offset() + pitchOf(place) * rows + MARGIN) / Long.BYTES * Long.BYTES];
            new SplittableRandom(seed).nextBytes(content);
            return content;
        }
    }

    @Property(tries = 1000, seed = "1")
    void smallAndMediumCopies(@ForAll("aroundBoundaries") Case copy) {
        assertEqualsTheModel(copy);
    }

    @Property(tries = 40, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void largeCopies(@ForAll("aroundLargeBoundaries") Case copy) {
        assertEqualsTheModel(copy);
    }

    @Provide
    Arbitrary<Case> aroundBoundaries() {
        return around(BOUNDARIES);
    }

    @Provide
    Arbitrary<Case> aroundLargeBoundaries() {
        return around(LARGE_BOUNDARIES);
    }

    private static Arbitrary<Case> around(List<Integer> boundaries) {
        // Threads share a copy only if all its numbers are whole elements, so half of the cases have that.
        return Arbitraries.of(1, Long.BYTES).flatMap(unit -> {
            Arbitrary<Integer> few = Arbitraries.integers().between(0, 9).map(count -> count * unit);
            Arbitrary<Place> places = Combinators.combine(few, Arbitraries.oneOf(Arbitraries.just(0), few))
                    .as(Place::new);
            Arbitrary<Integer> bytes = Combinators.combine(
                            Arbitraries.of(boundaries), Arbitraries.integers().between(-3, 3))
                    .as((boundary, step) -> boundary + step * unit);
            return Combinators.combine(
                            Arbitraries.of(Route.class),
                            Arbitraries.of(HostKind.class),
                            Arbitraries.of(true, false),
                            bytes,
                            Arbitraries.of(1, 2, 3, 7, 64, 1000),
                            places,
                            places)
                    .as((route, host, upload, total, manyRows, onHost, onDevice) -> {
                        int rows = route.hasRows() ? manyRows : 1;
                        return new Case(
                                route, host, upload, Math.max(total / rows / unit, 1) * unit, rows, onHost, onDevice);
                    });
        });
    }

    private static void assertEqualsTheModel(Case copy) {
        byte[] hostModel = copy.memoryFor(copy.onHost(), 1);
        byte[] deviceModel = copy.memoryFor(copy.onDevice(), 2);
        Buffer host = copy.host().holding(hostModel);
        CUdeviceptr device = new CUdeviceptr();
        cudaMalloc(device, deviceModel.length);
        try {
            // The device is filled and read through a direct buffer, whose path has none of the code under test.
            ByteBuffer plain = ByteBuffer.allocateDirect(deviceModel.length).put(0, deviceModel);
            assertEquals(
                    0,
                    cudaMemcpy(device, Pointer.to(plain), deviceModel.length, cudaMemcpyHostToDevice)
                            + cudaDeviceSynchronize());
            Route.End onHost =
                    new Route.End(Pointer.to(host).withByteOffset(copy.onHost().offset()), copy.pitchOf(copy.onHost()));
            Route.End onDevice =
                    new Route.End(device.withByteOffset(copy.onDevice().offset()), copy.pitchOf(copy.onDevice()));

            assertEquals(
                    0,
                    copy.route()
                            .copy(
                                    copy.upload() ? onDevice : onHost,
                                    copy.upload() ? onHost : onDevice,
                                    copy.width(),
                                    copy.rows(),
                                    copy.upload()));

            copyRows(copy, hostModel, deviceModel);
            assertEquals(-1, Arrays.mismatch(hostModel, copy.host().contentOf(host)), "the first wrong byte in Java");
            assertEquals(
                    0,
                    cudaDeviceSynchronize()
                            + cudaMemcpy(Pointer.to(plain), device, deviceModel.length, cudaMemcpyDeviceToHost));
            assertEquals(-1, ByteBuffer.wrap(deviceModel).mismatch(plain), "the first wrong byte on the device");
        } finally {
            cudaFree(device);
        }
    }

    private static void copyRows(Case copy, byte[] host, byte[] device) {
        for (int row = 0; row < copy.rows(); row++) {
            int onHost = copy.onHost().offset() + row * copy.pitchOf(copy.onHost());
            int onDevice = copy.onDevice().offset() + row * copy.pitchOf(copy.onDevice());
            if (copy.upload()) {
                System.arraycopy(host, onHost, device, onDevice, copy.width());
            } else {
                System.arraycopy(device, onDevice, host, onHost, copy.width());
            }
        }
    }
}
