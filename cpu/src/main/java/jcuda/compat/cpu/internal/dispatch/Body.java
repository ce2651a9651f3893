package jcuda.compat.cpu.internal.dispatch;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.compat.internal.platform.Unchecked;

/**
 * The method that {@link Implements} a C function.
 *
 * @param function the C function's name, without {@code _v2} and {@code _64}
 */
public record Body(String function, Method method, boolean anytime) {
    private static final Pattern FAMILY = Pattern.compile("(\\w*)\\{([\\w,]+)}(\\w*)");

    /** The bodies in these classes, by function. */
    public static Map<String, Body> allIn(Class<?>... classes) {
        return Stream.of(classes)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Implements.class))
                .flatMap(Body::allOf)
                .collect(Collectors.toUnmodifiableMap(Body::function, body -> body));
    }

    /** Whether its first parameter is of this type. */
    public boolean takes(Class<?> supplied) {
        return method.getParameterCount() > 0 && method.getParameterTypes()[0] == supplied;
    }

    /** Returns what the method returns, or success if that is nothing. An int may stand for a long. */
    public Object run(List<Object> arguments) {
        try {
            return Objects.requireNonNullElse(method.invoke(null, arguments.toArray()), 0);
        } catch (InvocationTargetException e) {
            throw Unchecked.of(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public Object run(Object supplied, List<Object> arguments) {
        List<Object> all = new ArrayList<>(List.of(supplied));
        all.addAll(arguments);
        return run(all);
    }

    private static Stream<Body> allOf(Method method) {
        method.setAccessible(true);
        Implements functions = Objects.requireNonNull(method.getAnnotation(Implements.class));
        return Stream.of(functions.value())
                .flatMap(Body::expand)
                .map(function -> new Body(function, method, functions.anytime()));
    }

    private static Stream<String> expand(String name) {
        Matcher family = FAMILY.matcher(name);
        return family.matches()
                ? Stream.of(family.group(2).split(",", -1)).map(infix -> family.group(1) + infix + family.group(3))
                : Stream.of(name);
    }
}
