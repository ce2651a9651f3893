package jcuda.compat.internal.copy.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Proxy;
import jcuda.compat.internal.api.DriverApi;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.Test;

class StagingPoolTest {
    private static final int BUFFERS = 4;
    private static final long LONG_COPY = 1 << 30;

    /** It pins nothing, so the buffers are ordinary memory. */
    private final DriverApi driver = (DriverApi) Proxy.newProxyInstance(
            DriverApi.class.getClassLoader(),
            new Class<?>[] {DriverApi.class},
            (proxy, method, arguments) -> CUresult.CUDA_ERROR_NOT_SUPPORTED);

    private final StagingPool pool = new StagingPool((long) BUFFERS * PinnedMemory.BYTES);

    @Test
    void copyThatFoundNoBufferIsLeftItsShare() {
        try (StagingPool.Loan late = takenWhileAnotherHasAll();
                StagingPool.Loan next = pool.open()) {
            next.take(BUFFERS, LONG_COPY, driver);

            assertEquals(0, late.count());
            assertEquals(BUFFERS / 2, next.count());
        }
    }

    private StagingPool.Loan takenWhileAnotherHasAll() {
        try (StagingPool.Loan first = pool.open()) {
            first.take(BUFFERS, LONG_COPY, driver);
            StagingPool.Loan late = pool.open();
            late.take(BUFFERS, LONG_COPY, driver);
            return late;
        }
    }
}
