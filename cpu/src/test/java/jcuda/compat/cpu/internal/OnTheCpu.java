package jcuda.compat.cpu.internal;

import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Consumer;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the back end's own tests, which use the legacy API with exceptions on. */
abstract class OnTheCpu {
    @BeforeEach
    void enableExceptions() {
        setExceptionsEnabled(true);
        cudaSetDevice(0);
    }

    @AfterEach
    void freeEverything() {
        cudaDeviceReset();
        setExceptionsEnabled(false);
        cudaGetLastError();
    }

    static void setExceptionsEnabled(boolean enabled) {
        JCuda.setExceptionsEnabled(enabled);
        JCudaDriver.setExceptionsEnabled(enabled);
        JCublas.setExceptionsEnabled(enabled);
        JCublas2.setExceptionsEnabled(enabled);
    }

    static <T> T made(T blank, Consumer<T> create) {
        create.accept(blank);
        return blank;
    }

    static Pointer allocate(long bytes) {
        return made(new Pointer(), pointer -> cudaMalloc(pointer, bytes));
    }

    static Pointer holding(Pointer host, long bytes) {
        return made(allocate(bytes), device -> cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    }

    static int[] ints(Pointer device, int count) {
        return made(new int[count], back -> cudaMemcpy(Pointer.to(back), device, 4L * count, cudaMemcpyDeviceToHost));
    }

    /** The call must fail with this status, and its stack trace must show this explanation. */
    static void assertExplained(String status, String explanation, Runnable call) {
        CudaException thrown = assertThrows(CudaException.class, call::run);
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        assertEquals(status, thrown.getMessage());
        assertTrue(trace.toString().contains(explanation), thrown.getSuppressed()[0]::toString);
    }
}
