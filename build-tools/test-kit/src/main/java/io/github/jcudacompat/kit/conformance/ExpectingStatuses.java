package io.github.jcudacompat.kit.conformance;

import static jcuda.runtime.JCuda.cudaGetLastError;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of statuses. They run with exceptions off, and have memory of each kind at hand. */
public abstract class ExpectingStatuses extends InPrimaryContext {
    public static final int BYTES = 1000;

    protected final Pointer pageable = Pointer.to(ByteBuffer.allocateDirect(1 << 16));
    protected final Pointer blank = new Pointer();
    private final List<String> surprises = new ArrayList<>();
    protected CUdeviceptr first;
    protected CUdeviceptr second;
    protected Pointer pinned;

    @BeforeEach
    void allocate() {
        first = zeroed(BYTES);
        second = zeroed(BYTES);
        pinned = pinned(BYTES);
        EntryClasses.setExceptionsEnabled(false);
    }

    @AfterEach
    void report() {
        cudaGetLastError();
        assertEquals(List.of(), surprises);
    }

    /** Notes a surprise by its line, so that one run shows them all. */
    protected void expect(int expected, int status) {
        if (status != expected) {
            surprises.add("line " + new Throwable().getStackTrace()[1].getLineNumber() + " gave " + status);
        }
    }
}
