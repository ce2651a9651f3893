package jcuda.compat.internal.marshal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Reaches the private fields of our own public classes. */
public final class PrivateFields {
    private PrivateFields() {}

    public static VarHandle of(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    owner + " comes from another copy of JCuda: take org.jcuda:jcuda off the class path", e);
        }
    }
}
