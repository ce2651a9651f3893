package jcuda.compat.internal.copy;

import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Preloading;
import jcuda.compat.internal.copy.pipeline.PipelineRehearsal;

/**
 * Makes copies that never reach CUDA, while the program's own thread waits for CUDA to start. Cold code would take
 * tens of milliseconds over a program's first copies, where JCuda's native code takes none.
 */
public final class CopyRehearsal {
    private static final int BYTES = 1 << 10;

    /** The JVM compiles a method after 200 calls. */
    private static final int COPIES = 256;

    private CopyRehearsal() {}

    /** To be called before the driver is loaded. */
    public static void arrange() {
        Preloading.setRehearsal(CopyRehearsal::run);
    }

    /** The driver links each function that is called, and answers "success" without calling it. */
    public static void run(DriverApi driver) {
        driver.cuMemcpyHtoD_v2(0, 0, 0);
        copyBothWays();
        PipelineRehearsal.run(driver);
        for (int i = 0; i < COPIES; i++) {
            copyBothWays();
        }
    }

    private static void copyBothWays() {
        Pointer host = Pointer.to(new float[BYTES / Float.BYTES]);
        Pointer device = new Pointer();
        new Copy("rehearsal", Geometry.upload(BYTES))
                .to("dst", device)
                .from("src", host)
                .run((to, from) -> 0);
        new Copy("rehearsal", Geometry.download(BYTES))
                .to("dst", host)
                .from("src", device)
                .run((to, from) -> 0);
    }
}
