package io.github.jcudacompat.kit.sweep;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Project;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A public function of the legacy API, with its row of the tables. */
public record Entry(Function function, Method method, List<Slot> parameters) {
    private static final Map<String, Entry> BY_NAME = new ConcurrentHashMap<>();

    private static final Set<String> WITH_UNCHECKED_OPERANDS = Project.libraries().stream()
            .filter(library -> library.legacy() != null && library.legacy().uncheckedOperands())
            .flatMap(Entry::callable)
            .map(Function::name)
            .collect(Collectors.toSet());

    /** Whether the function is of a library that hands device memory to kernels without a check. */
    static boolean hasUncheckedOperands(String function) {
        return WITH_UNCHECKED_OPERANDS.contains(function);
    }

    static List<Entry> of(Library library) {
        return callable(library).map(function -> of(library, function)).toList();
    }

    public static Entry named(String name) {
        return BY_NAME.computeIfAbsent(
                name, absent -> overloads(name).findFirst().orElseThrow());
    }

    /** The overload that takes this one argument. */
    static Entry taking(String name, Object argument) {
        return BY_NAME.computeIfAbsent(
                name + argument.getClass(),
                absent -> overloads(name)
                        .filter(entry -> entry.method().getParameterTypes()[0].isInstance(argument))
                        .findFirst()
                        .orElseThrow());
    }

    private static Stream<Entry> overloads(String name) {
        return Project.libraries().stream()
                .filter(library -> library.legacy() != null)
                .flatMap(library -> callable(library)
                        .filter(function -> function.name().equals(name))
                        .map(function -> of(library, function)));
    }

    /** Returns what the function returns or throws. */
    Object call(Object... arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            return e.getCause();
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static Stream<Function> callable(Library library) {
        return library.functions().stream().filter(function -> !(function.body() instanceof Function.Internal));
    }

    private static Entry of(Library library, Function function) {
        try {
            Method method = Legacy.method(Class.forName(library.legacy().type().reflectionName()), function);
            return new Entry(function, method, Slot.parametersOf(function, method));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
