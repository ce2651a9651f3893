package io.github.jcudacompat.kit.conformance;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test of results. These use the legacy API alone, so the same classes also run on upstream's jars. They run
 * with exceptions on, and are skipped without a GPU unless {@code jcuda.test.strict} is set.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(GpuExtension.class)
public @interface Conformance {
    /** The tag of a test that JCuda would fail, or crash on. */
    String CORRECTED = "corrected";

    /** The tag of a test that on upstream needs its largest native library. */
    String PTX_COMPILER = "ptx-compiler";

    /** The tag of a test that needs something that the CPU back end does not have, such as textures. */
    String GPU_ONLY = "gpu-only";

    /** The tag of a test that a GPU would not survive, or that its driver is known to fail. */
    String CPU_ONLY = "cpu-only";
}
