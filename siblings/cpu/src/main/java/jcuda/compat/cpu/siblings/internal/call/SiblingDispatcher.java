package jcuda.compat.cpu.siblings.internal.call;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.device.Initialization;
import jcuda.compat.cpu.internal.device.ThreadState;
import jcuda.compat.cpu.internal.dispatch.Body;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.library.NativeLibrary;

/** Dispatches the functions of one library. It answers those that ask for a version or a workspace's size by itself. */
final class SiblingDispatcher extends Dispatcher {
    /** No routine needs a workspace here, but programs allocate one and expect an address. */
    private static final int WORKSPACE = 8;

    private final NativeLibrary library;
    private final List<Integer> version;

    SiblingDispatcher(NativeLibrary library, List<Integer> version, Map<String, Body> bodies) {
        super(bodies);
        this.library = library;
        this.version = version;
    }

    /** Whether it answers a function by itself, given those that have bodies. */
    static boolean answers(String function, Set<String> implemented) {
        String routine = function.replaceFirst("_bufferSize(Ext)?$", "");
        return function.matches("cu[a-z]+Get(Version|Property)")
                || (!routine.equals(function)
                        && Stream.of("", "_analysis", "ByRow")
                                .map(routine::concat)
                                .anyMatch(implemented::contains));
    }

    @Override
    protected Object runWithoutBody(Method function, List<Object> arguments) {
        if (!answers(function.getName(), functions())) {
            return super.runWithoutBody(function, arguments);
        }
        answer(function, arguments);
        return 0;
    }

    @Override
    protected Object run(Method function, Body body, List<Object> arguments) {
        if (!body.anytime()) {
            ThreadState.current().refuseInHostFunction();
            Initialization.initialize();
        }
        if (body.takes(Call.class)) {
            try (Call call = new Call(body.function(), handleOf(arguments))) {
                return body.run(call, arguments.subList(1, arguments.size()));
            }
        }
        return body.takes(LibraryHandle.class)
                ? body.run(handleOf(arguments), arguments.subList(1, arguments.size()))
                : body.takes(String.class) ? body.run(body.function(), arguments) : body.run(arguments);
    }

    @Override
    protected Object fail(Method function, StatusException failure) {
        return failure.statusIn(library);
    }

    private void answer(Method function, List<Object> arguments) {
        if (function.getName().endsWith("GetVersion")) {
            Host.putInt(
                    (Long) arguments.get(arguments.size() - 1),
                    1000 * version.get(0) + 100 * version.get(1) + version.get(2));
        } else if (function.getName().endsWith("GetProperty")) {
            int part = StatusException.requireWithin("the property", (Integer) arguments.get(0), 0, version.size() - 1);
            Host.putInt((Long) arguments.get(1), version.get(part));
        } else {
            handleOf(arguments);
            for (int i = 0; i < arguments.size(); i++) {
                // Each size starts as zero, so its lower half is all there is to write.
                if (function.getParameters()[i]
                        .getName()
                        .matches("(?i)lwork.*|p?bufferSize.*|workspaceInBytes(OnDevice)?")) {
                    Host.putInt((Long) arguments.get(i), WORKSPACE);
                }
            }
        }
    }

    private static LibraryHandle handleOf(List<Object> arguments) {
        return LibraryHandle.HANDLES.get((Long) arguments.get(0));
    }
}
