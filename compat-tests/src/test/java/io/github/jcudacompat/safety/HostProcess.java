package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertEventually;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Collected.handOver;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.Threads;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.compat.internal.link.Linker;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Daemons;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaStream_t;

/** The processes that {@link HostTest} starts. Each ends normally only if all is well. */
final class HostProcess {
    static final int EXIT_STATUS = 42;

    private HostProcess() {}

    public static void main(String[] args) throws Throwable {
        switch (args[0]) {
            case "loaders" -> runInLoaders();
            case "threads" -> ThreadScenarios.measureFootprint();
            case "mixed" -> ThreadScenarios.mixBothApis();
            case "idle" -> idle();
            case "discarded" -> discardLoaders(args[1]);
            case "reset" -> cleanUpAfterAReset();
            case "classic" -> misuseClassicBlas(args[1]);
            case "handlers" -> exitBeforeACallback(args[1]);
            case "fault" -> faultWithACallbackWaiting();
            default -> exitInTheMiddle(args[0].equals("exit"), args[1].equals("callbacks"));
        }
    }

    /** Two at once, and a third after both have been undeployed. */
    private static void runInLoaders() throws Exception {
        ManyThreads.run(2, number -> deploy(ContainedApplication.class));
        System.gc();
        deploy(ContainedApplication.class);
    }

    private static void deploy(Class<? extends Runnable> main) {
        try {
            List<URL> jars = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
                jars.add(Path.of(entry).toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            assertNotEquals(Pointer.class, loader.loadClass(Pointer.class.getName()));
            Runnable application =
                    (Runnable) loader.loadClass(main.getName()).getConstructor().newInstance();
            for (int request = 0; request < 5; request++) {
                application.run();
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Each has a pool of its own, which has all its memory after a few copies. */
    private static void discardLoaders(String driver) throws Exception {
        ManyThreads.run(2, number -> deploy(driver.equals("old") ? Downloader.WithOldDriver.class : Downloader.class));
        long busy = MemoryUse.now().residentBytes();

        assertEventually("threads are left", () -> Threads.ours().isEmpty());

        long freed = busy - MemoryUse.now().residentBytes();
        assertTrue(freed > 48 << 20, "of the pools' 64 MiB, " + freed + " bytes have gone back");
    }

    private static void idle() {
        Memory<byte[]> memory = Device.open(0).allocate(byte[].class, 32 << 20);
        byte[] array = new byte[32 << 20];
        memory.clear();
        for (int i = 0; i < 4; i++) {
            memory.copyTo(array);
        }
        assertFalse(Threads.workers().isEmpty(), "the copies had no helpers");
        long busy = MemoryUse.now().residentBytes();

        assertEventually("threads are left", () -> Threads.ours().isEmpty());

        long freed = busy - MemoryUse.now().residentBytes();
        assertTrue(freed > 24 << 20, "of the pool's 32 MiB, " + freed + " bytes have gone back");
        new ContainedApplication().run();
    }

    private static void cleanUpAfterAReset() {
        cublasHandle handle = new cublasHandle();
        cudaStream_t stream = new cudaStream_t();
        Device gpu = Device.open(0);
        Blas blas = Blas.open(gpu);
        cublasCreate(handle);
        cudaStreamCreate(stream);

        cudaDeviceReset();

        assertEquals(cublasStatus.CUBLAS_STATUS_NOT_INITIALIZED, cublasDestroy(handle));
        assertEquals(cudaError.cudaErrorInvalidResourceHandle, cudaStreamDestroy(stream));
        assertRefused(IllegalStateException.class, "along with its context", blas::atomicsMode);
        gpu.close();
        new ContainedApplication().run();
    }

    /** This API has its handle out of sight, so the first calls may give any status. */
    private static void misuseClassicBlas(String mistake) {
        cudaStream_t stream = new cudaStream_t();
        cudaStreamCreate(stream);
        if (!mistake.equals("no init")) {
            JCublas.cublasInit();
        }
        switch (mistake) {
            case "reset" -> cudaDeviceReset();
            case "shutdown" -> JCublas.cublasShutdown();
            case "stream" -> {
                JCublas.cublasSetKernelStream(stream);
                cudaStreamDestroy(stream);
                assertRefused(
                        IllegalArgumentException.class,
                        "The stream of cublasSetKernelStream has been destroyed",
                        () -> JCublas.cublasSasum(1, DeviceMemory.holding(Pointer.to(new float[1]), Float.BYTES), 1));
                JCublas.cublasSetKernelStream(null);
            }
            default -> JCublas.cublasGetError();
        }
        Pointer one = DeviceMemory.holding(Pointer.to(new float[] {1}), Float.BYTES);
        JCublas.cublasSasum(1, one, 1);
        JCublas.cublasShutdown();

        JCublas.cublasInit();
        JCublas.cublasSetKernelStream(null);
        assertEquals(1, JCublas.cublasSasum(1, one, 1));
    }

    private static void faultWithACallbackWaiting() {
        Kernel kernel = Device.open(0).load(ValidArguments.PTX.replace("ret;", "trap;"), "kernel");
        cudaFree(new Pointer());
        CompletableFuture<Void> open = new CompletableFuture<>();
        cudaLaunchHostFunc(null, none -> open.join(), null);
        kernel.launch(Launch.of(1, 1), 0L, 0);
        Reference<Object> data =
                handOver(Object::new, each -> assertEquals(0, cudaLaunchHostFunc(null, same -> {}, each)));
        open.complete(null);
        assertNotEquals(0, cudaDeviceSynchronize());

        cudaDeviceReset();

        assertReleased(data);
    }

    /** One of C's exit handlers prints a line, as does the callback if it ends. */
    private static void exitBeforeACallback(String kind) throws Throwable {
        Linker linker = Linkers.linker();
        cudaFree(new Pointer());
        linker.link(linker.cFunction("__cxa_atexit"), Signature.parse("void(long,long,long)"))
                .invokeExact(linker.cFunction("puts"), ConstantStrings.addressOf("handler"), 0L);
        CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
        call.fn = none -> {
            LockSupport.parkNanos(kind.equals("endless") ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(500));
            System.out.println("callback");
        };
        if (kind.equals("node")) {
            CUgraph graph = WithGraph.newGraph();
            CUgraphExec executable = new CUgraphExec();
            cuGraphAddHostNode(new CUgraphNode(), graph, null, 0, call);
            cuGraphInstantiate(executable, graph, 0);
            cuGraphLaunch(executable, null);
        } else {
            cuLaunchHostFunc(null, call.fn, null);
        }
        System.exit(0);
    }

    /** The JVM ends while a daemon thread copies, or while CUDA calls back. */
    private static void exitInTheMiddle(boolean explicitly, boolean ofCallbacks) throws InterruptedException {
        Memory<float[]> memory = Device.open(0).allocate(float[].class, 1 << 22);
        Runnable callbacks = () -> {
            IntStream.range(0, 500).forEach(i -> cudaLaunchHostFunc(null, none -> LockSupport.parkNanos(10_000), null));
            cudaStreamSynchronize(null);
        };
        CountDownLatch busy = new CountDownLatch(5);
        Daemons.create("busy", () -> {
                    while (true) {
                        (ofCallbacks ? callbacks : (Runnable) memory::toArray).run();
                        busy.countDown();
                    }
                })
                .start();
        busy.await();
        if (explicitly) {
            System.exit(EXIT_STATUS);
        }
    }
}
