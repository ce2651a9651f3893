package io.github.jcudacompat.nd4j.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Properties;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import org.nd4j.linalg.api.ops.executioner.DefaultOpExecutioner;
import org.nd4j.linalg.api.shape.Shape;
import org.nd4j.linalg.jcublas.JCublasBackend;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;

/** What nd4j needs before its first array. */
final class Startup {
    private static final String THEIRS = "org.nd4j.linalg.jcublas.";

    private Startup() {}

    static Resource configuration() {
        // nd4j's own back end does this, and applications that call JCuda too count on it.
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        initializeByteBuddy();
        try {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            settings().store(text, null);
            return new ByteArrayResource(text.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Those of nd4j or of the application. A class that the application has chosen itself stays. */
    private static Properties settings() throws IOException {
        Properties settings = new JCublasBackend().getProperties();
        settings.replace("ndarrayfactory.class", THEIRS + "JCublasNDArrayFactory", CompatArrayFactory.class.getName());
        settings.replace("fft", THEIRS + "fft.JcudaFft", CufftInstance.class.getName());
        // nd4j's executioner compiles kernels that today's nvcc rejects, and by default then computes in Java.
        settings.replace("opexec", THEIRS + "ops.executioner.JCudaExecutioner", DefaultOpExecutioner.class.getName());
        return settings;
    }

    /**
     * {@link Shape} generates classes with a Byte Buddy that takes the version of Java from between the first two dots
     * of the property, and knows none past 8. What other threads read there meanwhile still starts with the truth.
     */
    private static void initializeByteBuddy() {
        String version = System.getProperty("java.version");
        System.setProperty("java.version", Runtime.version().feature() + ".8.0");
        try {
            MethodHandles.lookup().ensureInitialized(Shape.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } finally {
            System.setProperty("java.version", version);
        }
    }
}
