package jcuda.compat.internal.staging;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.settings.Settings;

/**
 * Host memory that the GPU's copy engines can reach directly, lent in buffers for one copy at a time.
 *
 * <p>The memory is ours, and CUDA only pins it. When its context is destroyed, by whomever, it merely loses the
 * pinning, and the next copy pins it again. Memory from {@code cudaHostAlloc} would be unmapped under our feet.
 */
final class StagingPool {
    static final int BUFFER_BYTES = 4 << 20;

    private static final int USUAL_MIB = 64;
    private static final int MAX_BUFFERS = 1024;
    private static final int CU_MEMHOSTREGISTER_PORTABLE = 1;

    private static final ApiSlot<StagingPool> SHARED = new ApiSlot<>(() -> new StagingPool(
            Settings.wholeNumber("jcuda.staging.memory", 0, "MiB").orElse(USUAL_MIB)));

    /** A buffer. It has no memory until it is first borrowed. */
    private static final class Place {
        final AtomicBoolean lent = new AtomicBoolean();
        long address;
    }

    /** The buffers that one copy has, which may be none. */
    final class Loan implements AutoCloseable {
        private final List<Place> buffers = new ArrayList<>();

        int count() {
            return buffers.size();
        }

        long address(int buffer) {
            return buffers.get(buffer).address;
        }

        /**
         * Takes up to that many buffers, and pins them if it can. It takes no more than its share among the copies that
         * are running, and never waits: their owners may be waiting for work that the caller has yet to enqueue.
         */
        void take(int wanted, DriverApi driver, Frame frame) {
            int share = Math.min(wanted, Math.max(places.length / borrowers.get(), 1));
            for (int i = 0; i < places.length && buffers.size() < share; i++) {
                Place place = places[i];
                if (!place.lent.get() && place.lent.compareAndSet(false, true)) {
                    buffers.add(place);
                    prepare(place, driver, frame);
                }
            }
        }

        @Override
        public void close() {
            buffers.forEach(place -> place.lent.set(false));
            borrowers.decrementAndGet();
        }
    }

    private final Place[] places;
    private final AtomicInteger borrowers = new AtomicInteger();

    private StagingPool(long mebibytes) {
        places = new Place[(int) Math.min((mebibytes << 20) / BUFFER_BYTES, MAX_BUFFERS)];
        Arrays.setAll(places, i -> new Place());
    }

    static StagingPool shared() {
        return SHARED.get();
    }

    /** The number of open loans. */
    int borrowers() {
        return borrowers.get();
    }

    /** Returns a loan that has no buffers yet. */
    Loan open() {
        Loan loan = new Loan();
        borrowers.incrementAndGet();
        return loan;
    }

    private static void prepare(Place place, DriverApi driver, Frame frame) {
        if (place.address == 0) {
            place.address = HugePages.allocate(BUFFER_BYTES);
        }
        if (driver.cuPointerGetAttribute(frame.slot(), CU_POINTER_ATTRIBUTE_MEMORY_TYPE, place.address) != 0) {
            driver.cuMemHostRegister_v2(place.address, BUFFER_BYTES, CU_MEMHOSTREGISTER_PORTABLE);
        }
    }
}
