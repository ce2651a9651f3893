package io.github.jcudacompat.conformance;

import static jcuda.runtime.JCuda.cudaGetLastError;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of statuses. They run with exceptions off, and have memory of each kind at hand. */
abstract class ExpectingStatuses extends InPrimaryContext {
    static final int BYTES = 1000;

    final Pointer pageable = Pointer.to(ByteBuffer.allocateDirect(1 << 16));
    final Pointer blank = new Pointer();
    private final List<String> surprises = new ArrayList<>();
    CUdeviceptr first;
    CUdeviceptr second;
    Pointer pinned;

    @BeforeEach
    void allocate() {
        first = zeroed(BYTES);
        second = zeroed(BYTES);
        pinned = pinned(BYTES);
        JCuda.setExceptionsEnabled(false);
        JCudaDriver.setExceptionsEnabled(false);
        JCublas2.setExceptionsEnabled(false);
    }

    @AfterEach
    void report() {
        cudaGetLastError();
        assertEquals(List.of(), surprises);
    }

    /** Notes a surprise by its line, so that one run shows them all. */
    void expect(int expected, int status) {
        if (status != expected) {
            surprises.add("line " + new Throwable().getStackTrace()[1].getLineNumber() + " gave " + status);
        }
    }
}
