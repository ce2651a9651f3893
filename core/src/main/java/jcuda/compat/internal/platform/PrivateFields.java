package jcuda.compat.internal.platform;

import java.lang.reflect.Field;

/** Reaches the private fields of our own public classes. */
public final class PrivateFields {
    private PrivateFields() {}

    public static <T> T constant(Class<?> owner, String name, Class<T> type) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return type.cast(field.get(null));
        } catch (ReflectiveOperationException e) {
            throw foreign(owner, e);
        }
    }

    private static LinkageError foreign(Class<?> owner, ReflectiveOperationException cause) {
        return new LinkageError(
                owner + " comes from another copy of JCuda: take org.jcuda:jcuda off the class path", cause);
    }
}
