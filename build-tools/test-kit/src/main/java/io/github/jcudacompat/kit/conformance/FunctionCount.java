package io.github.jcudacompat.kit.conformance;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.kit.Project;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.LogLevel;

/** Counts the functions that a run calls, from the lines that tracing prints, and reports when the run ends. */
final class FunctionCount implements AutoCloseable {
    private static final String TRACE = "Executing ";
    private static final List<Class<?>> ENTRY_CLASSES = EntryClasses.all();

    /** The methods that are switches or plain Java. */
    private static final Pattern NO_FUNCTION =
            Pattern.compile("set(LogLevel|ExceptionsEnabled)|initialize|align|checkResult|getJCudaVersion");

    /** Those that CUDA has dropped, and that only link. */
    private static final Set<String> RETIRED = Project.librariesOf("siblings").stream()
            .flatMap(library -> library.functions().stream())
            .collect(Collectors.groupingBy(Function::name))
            .values()
            .stream()
            .filter(overloads -> overloads.stream()
                    .allMatch(each ->
                            each.body() instanceof Function.Retired || each.body() instanceof Function.Unsupported))
            .map(overloads -> overloads.get(0).name())
            .collect(Collectors.toSet());

    /** Why one headless GPU cannot run a function, by the pattern of the names. */
    private static final Map<String, String> OUT_OF_REACH = new TreeMap<>(Map.of(
            "cu(da)?(GL|Graphics).*",
            "need OpenGL",
            ".*((En|Dis)ablePeerAccess|P2PAttribute)",
            "need a second GPU",
            "cuda(.*Symbol.*|FuncGetAttributes|Launch|ConfigureCall|SetupArgument)"
                    + "|cu(StreamBatchMemOp|MemMapArrayAsync|.*Semaphores.*)",
            "always throw",
            "cuda((Unb|B)ind.*|Get\\w+Reference|GetTextureAlignmentOffset|ProfilerInitialize)",
            "are retired"));

    private final PrintStream standard = System.out;
    private final Set<String> called = ConcurrentHashMap.newKeySet();

    FunctionCount() {
        System.setOut(new PrintStream(standard, true) {
            @Override
            public void println(String line) {
                if (line.startsWith(TRACE)) {
                    called.add(caller() + "." + line.substring(TRACE.length()));
                } else {
                    super.println(line);
                }
            }
        });
        EntryClasses.setLogLevel(LogLevel.LOG_TRACE);
    }

    @Override
    public void close() {
        EntryClasses.setLogLevel(LogLevel.LOG_ERROR);
        System.setOut(standard);
        Map<String, Integer> excluded = new TreeMap<>();
        int allRun = 0;
        int allReachable = 0;
        for (Class<?> entry : ENTRY_CLASSES) {
            Set<String> left = new TreeSet<>();
            Stream.of(entry.getDeclaredMethods())
                    .filter(method -> Modifier.isPublic(method.getModifiers()))
                    .map(Method::getName)
                    .filter(name -> !RETIRED.contains(name))
                    .filter(NO_FUNCTION.asMatchPredicate().negate())
                    .forEach(left::add);
            OUT_OF_REACH.forEach((names, reason) -> {
                int before = left.size();
                left.removeIf(name -> name.matches(names));
                excluded.merge(reason, before - left.size(), Integer::sum);
            });
            int reachable = left.size();
            left.removeIf(name -> called.contains(entry.getName() + "." + name));
            System.out.printf(
                    "Functions run: %s %d of %d; not run: %s%n",
                    entry.getSimpleName(), reachable - left.size(), reachable, left);
            allRun += reachable - left.size();
            allReachable += reachable;
        }
        System.out.printf("Functions run: %d of %d; not counted: %s%n", allRun, allReachable, excluded);
    }

    // Two classes may have functions of the same name.
    private static String caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(name -> ENTRY_CLASSES.stream()
                                .anyMatch(entry -> entry.getName().equals(name)))
                        .findFirst()
                        .orElseThrow());
    }
}
