package jcuda.compat.cpu.internal.dispatch;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import jcuda.compat.internal.library.NativeLibrary;

/** Answers "not supported", in the library's own terms, for one that the CPU back end has nothing of. */
public final class AbsentLibrary extends Dispatcher {
    private final NativeLibrary library;

    public AbsentLibrary(NativeLibrary library) {
        super(Map.of());
        this.library = library;
    }

    @Override
    protected Object run(Method function, Body body, List<Object> arguments) {
        return body.run(arguments);
    }

    /** A function that gives a text, and no status, gives NULL. */
    @Override
    protected Object fail(Method function, StatusException failure) {
        return function.getReturnType() == long.class ? (Object) 0L : (Object) failure.statusIn(library);
    }

    @Override
    protected String whyMissing(String function) {
        return library.title() + " needs a GPU"
                + library.cpuArtifact()
                        .map(name -> ", or " + name + " on the class path")
                        .orElse("")
                + ", and the CPU back end is in use";
    }
}
