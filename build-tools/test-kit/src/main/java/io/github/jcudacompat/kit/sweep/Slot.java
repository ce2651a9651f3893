package io.github.jcudacompat.kit.sweep;

import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A place for one value in a call: a parameter, or a field of a struct in one.
 *
 * @param path the names that lead to it, with dots between them
 * @param written whether it is an output
 * @param required whether null is refused
 */
public record Slot(Function function, String path, Type type, Class<?> javaType, boolean written, boolean required) {
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    static List<Slot> parametersOf(Function function, Method method) {
        return IntStream.range(0, function.parameters().size())
                .mapToObj(i -> {
                    Parameter parameter = function.parameters().get(i);
                    boolean written = parameter.passing() == Parameter.Passing.OUT || parameter.kind() == Kind.TARGET;
                    boolean required = !parameter.nullable() && !parameter.isPrimitive();
                    return new Slot(
                            function,
                            parameter.name(),
                            parameter.type(),
                            method.getParameterTypes()[i],
                            written,
                            required);
                })
                .toList();
    }

    Kind kind() {
        return type.kind();
    }

    /** A converter may make a handle of a class of the library's own. */
    boolean isHandle() {
        return kind() == Kind.HANDLE
                || (kind() == Kind.CONVERTED && javaType.getName().endsWith("Handle"));
    }

    public String name() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    boolean isField() {
        return path.contains(".");
    }

    /** Whether the function's name, a space and the path match. */
    public boolean is(String regex) {
        return PATTERNS.computeIfAbsent(regex, Pattern::compile)
                .matcher(toString())
                .matches();
    }

    /** Another parameter of the function, as far as its name goes. */
    Slot sibling(String name) {
        return new Slot(function, name, type, javaType, false, false);
    }

    /** The slot of one of its elements. */
    Slot element() {
        return new Slot(function, path, type, javaType.getComponentType(), written, false);
    }

    /** The fields that a caller can set, if it is a struct that C reads. */
    List<Slot> fields() {
        if (kind() != Kind.STRUCT || written || javaType.isArray()) {
            return List.of();
        }
        return type.requireStruct().fields().stream()
                .filter(field -> field.access() == Field.Access.PUBLIC)
                .map(field -> new Slot(function, path + "." + field.name(), field.type(), typeOf(field), false, false))
                .toList();
    }

    @Override
    public String toString() {
        return function.name() + " " + path;
    }

    private Class<?> typeOf(Field field) {
        try {
            return javaType.getField(field.name()).getType();
        } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
        }
    }
}
