package io.github.jcudacompat.kit;

import io.github.jcudacompat.generator.emit.JavaTypes;
import io.github.jcudacompat.generator.model.Function;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jcuda.NativePointerObject;
import jcuda.Pointer;

/** Reflection on the legacy API, for tests that sweep all of it. */
public final class Legacy {
    private static final Map<List<Object>, Field> FIELDS = new ConcurrentHashMap<>();

    private Legacy() {}

    public static Method method(Class<?> entry, Function function) {
        List<String> types = function.parameters().stream()
                .map(parameter ->
                        JavaTypes.legacy(parameter).withoutAnnotations().toString())
                .toList();
        return Stream.of(entry.getMethods())
                .filter(method -> method.getName().equals(function.name()))
                .filter(method -> Stream.of(method.getParameterTypes())
                        .map(Class::getTypeName)
                        .toList()
                        .equals(types))
                .findFirst()
                .orElseThrow(() -> new AssertionError(entry + " has no " + function.name() + types));
    }

    /** The least that is not null. */
    public static Object blank(Class<?> type) {
        if (type.isPrimitive()) {
            return Array.get(Array.newInstance(type, 1), 0);
        }
        if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 1);
        }
        if (type.isInterface()) {
            return Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null);
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Reads a field that may be private, as the natives of sibling libraries do. */
    public static Object get(Object object, String name) {
        try {
            return field(object.getClass(), name).get(object);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    public static <T> T set(T object, String name, Object value) {
        try {
            field(object.getClass(), name).set(object, value);
            return object;
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    public static Pointer at(long address) {
        return set(new Pointer(), "nativePointer", address);
    }

    public static <T> T withHandle(T object, long value) {
        return set(object, "nativePointer", value);
    }

    /** The handle, the address with its offset, or the number of a plan. */
    public static long valueOf(Object object) {
        if (!(object instanceof NativePointerObject)) {
            return (int) get(object, "plan");
        }
        return (long) get(object, "nativePointer") + (object instanceof Pointer ? (long) get(object, "byteOffset") : 0);
    }

    private static Field field(Class<?> type, String name) {
        return FIELDS.computeIfAbsent(List.of(type, name), absent -> {
            Field field = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(each -> each.getName().equals(name))
                    .findFirst()
                    .orElseThrow();
            field.setAccessible(true);
            return field;
        });
    }
}
