package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.JCuda.cudaArrayGetInfo;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import io.github.jcudacompat.kit.recording.RecordingTestBase;
import java.util.List;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Cuda13RecordingTest extends RecordingTestBase {
    static final List<Class<?>> CASES =
            List.of(RuntimeCases.class, ModuleCases.class, DriverCases.class, GraphCases.class);

    Cuda13RecordingTest() {
        super("core", 13, CASES);
    }

    @Test
    void nullReachesCWhereItIsAllowed() throws Exception {
        assertArrayEquals(
                new long[4],
                Recorder.argumentsOf("cudaArrayGetInfo", () -> cudaArrayGetInfo(null, null, null, new cudaArray())));
        assertArrayEquals(
                new long[1], Recorder.argumentsOf("cudaStreamSynchronize", () -> cudaStreamSynchronize(null)));
        assertArrayEquals(
                new long[] {2},
                Recorder.argumentsOf("cudaStreamQuery", () -> cudaStreamQuery(JCuda.cudaStreamPerThread)));
    }

    /** The stand-in reports a location as its type times 1000 plus its id. */
    @ParameterizedTest
    @CsvSource({"0, 1000", "3, 1003", "-1, 2000"})
    void deviceBecomesALocation(int device, long location) throws Exception {
        Pointer range = Legacy.at(0x7000);
        long bytes = 1L << 33;

        assertArrayEquals(
                new long[] {0x7000, bytes, 5, location},
                Recorder.argumentsOf("cudaMemAdvise", () -> cudaMemAdvise(range, bytes, 5, device)));
        assertArrayEquals(
                new long[] {0x7000, bytes, location, 0, 2},
                Recorder.argumentsOf(
                        "cudaMemPrefetchAsync",
                        () -> cudaMemPrefetchAsync(range, bytes, device, JCuda.cudaStreamPerThread)));
    }

    @Test
    void retiredPropertyComesFromTheDriver() throws Exception {
        cudaDeviceProp properties = new cudaDeviceProp();

        Recorder.expecting(
                "cuDeviceGetAttribute",
                c -> {
                    assertArrayEquals(new long[] {c[0], 96, 2}, c);
                    memory().putInt(c[0], 1);
                    return 0;
                },
                () -> cudaGetDeviceProperties(properties, 2));

        assertEquals(1, properties.cooperativeMultiDeviceLaunch);
    }
}
