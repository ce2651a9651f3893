package jcuda.compat.cpu.siblings.internal.call;

import java.util.List;
import java.util.Map;
import jcuda.compat.cpu.internal.dispatch.Body;
import jcuda.compat.cpu.internal.dispatch.CpuLibrary;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.internal.library.NativeLibrary;
import org.jspecify.annotations.Nullable;

/** A library whose bodies are the static methods of some classes. */
public abstract class SiblingLibrary implements CpuLibrary {
    private final NativeLibrary library;
    private final List<Integer> version;
    private final List<Class<?>> classes;
    private @Nullable Map<String, Body> bodies;

    /**
     * Takes the classes that have the bodies. In place of a handle, a body may take the {@link LibraryHandle} or a
     * {@link Call} on it.
     *
     * @param version the major version, the minor one and the patch level that the library has in CUDA 12.6
     */
    protected SiblingLibrary(NativeLibrary library, List<Integer> version, Class<?>... classes) {
        this.library = library;
        this.version = version;
        this.classes = List.of(classes);
    }

    @Override
    public final boolean isFor(NativeLibrary other) {
        return other.title().equals(library.title());
    }

    @Override
    public boolean has(String function) {
        return bodies().containsKey(function) || SiblingDispatcher.answers(function, bodies().keySet());
    }

    @Override
    public Dispatcher dispatcherOf(Class<?> api) {
        return new SiblingDispatcher(library, version, bodies());
    }

    private synchronized Map<String, Body> bodies() {
        if (bodies == null) {
            bodies = Body.allIn(classes.toArray(Class<?>[]::new));
        }
        return bodies;
    }
}
