package io.github.jcudacompat.loading;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits on staging, each in a process of its own on the CPU back end. */
class StagingSettingsTest {
    /** Copies a large array both ways, and prints how many buffers were pinned and how many threads helped. */
    static final class Copier {
        private Copier() {}

        public static void main(String[] args) {
            DriverApi driver = Backend.DRIVER.get();
            AtomicInteger pinned = new AtomicInteger();
            Backend.DRIVER.substitute((DriverApi) Proxy.newProxyInstance(
                    Copier.class.getClassLoader(), new Class<?>[] {DriverApi.class}, (proxy, method, arguments) -> {
                        if (method.getName().equals("cuMemHostRegister_v2")) {
                            pinned.addAndGet((int) ((long) arguments[1] >> 20));
                        }
                        return method.invoke(driver, arguments);
                    }));
            int[] sent = new SplittableRandom(1).ints(20_000_000).toArray();
            int[] received = new int[sent.length];
            Pointer device = new Pointer();
            JCuda.cudaMalloc(device, 4L * sent.length);
            JCuda.cudaMemcpy(device, Pointer.to(sent), 4L * sent.length, cudaMemcpyHostToDevice);
            JCuda.cudaMemcpy(Pointer.to(received), device, 4L * sent.length, cudaMemcpyDeviceToHost);
            long threads = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("jcuda-copy"))
                    .count();
            System.out.printf(
                    "intact: %b, MiB: %d, threads: %d%n", Arrays.equals(sent, received), pinned.get(), threads);
        }
    }

    @ParameterizedTest
    @CsvSource({"64, 4, 16, 4", "9, 4, 8, 4", "0, 0, 0, 0"})
    void copiesKeepToTheLimits(String memory, String threads, int pinnedMib, int helpers) {
        Finished run = copy(memory, threads);

        assertEquals(
                "intact: true, MiB: " + pinnedMib + ", threads: " + helpers,
                run.requireSuccess().strip());
    }

    @Test
    void badLimitIsNamed() {
        Finished run = copy("lots", "1");

        assertTrue(run.err().contains("jcuda.staging.memory or JCUDA_STAGING_MEMORY is 'lots'"), run.err());
    }

    private static Finished copy(String memory, String threads) {
        return Finished.java(
                Map.of("JCUDA_BACKEND", "cpu", "JCUDA_STAGING_THREADS", threads),
                "-Djcuda.staging.memory=" + memory,
                Copier.class.getName());
    }
}
