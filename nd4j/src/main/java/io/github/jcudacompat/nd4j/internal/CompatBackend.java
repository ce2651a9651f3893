package io.github.jcudacompat.nd4j.internal;

import java.util.ServiceLoader;
import org.nd4j.linalg.factory.Nd4jBackend;
import org.springframework.core.io.Resource;

/**
 * Takes the place of nd4j's CUDA back end. Any release of nd4j makes an instance, also today's, so this class must link
 * without Spring and without that back end.
 */
public final class CompatBackend extends Nd4jBackend {
    private static final String REPLACED = "org.nd4j.linalg.jcublas.JCublasBackend";

    /** For nd4j's {@link ServiceLoader}. */
    public CompatBackend() {}

    @Override
    public int getPriority() {
        return BACKEND_PRIORITY_GPU + 1;
    }

    /** An application that has been getting another back end, for lack of {@code nvcc}, goes on getting that. */
    @Override
    public boolean isAvailable() {
        if (!canRun()) {
            return false;
        }
        boolean another = false;
        for (Nd4jBackend backend : ServiceLoader.load(Nd4jBackend.class)) {
            if (backend.getClass().getName().equals(REPLACED)) {
                if (backend.isAvailable()) {
                    return true;
                }
            } else if (!(backend instanceof CompatBackend)) {
                another |= backend.isAvailable();
            }
        }
        return !another;
    }

    @Override
    public boolean canRun() {
        return Releases.isSupportedIn(CompatBackend.class.getClassLoader());
    }

    /** This is nd4j's first call to the back end that it has chosen. */
    @Override
    public Resource getConfigurationResource() {
        ShadowedClasses.defineOurs();
        return Startup.configuration();
    }
}
