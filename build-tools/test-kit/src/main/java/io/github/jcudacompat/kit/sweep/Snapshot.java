package io.github.jcudacompat.kit.sweep;

import io.github.jcudacompat.kit.Legacy;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.pointer.PointerKind;

/** All that a call could change in its arguments, in a form that can be compared. */
final class Snapshot {
    private Snapshot() {}

    static Object of(Object value) {
        if (value instanceof Object[] elements) {
            return Stream.of(elements).map(Snapshot::of).toList();
        }
        if (value instanceof Pointer pointer) {
            Object content = PointerKind.of(pointer) != PointerKind.NATIVE
                            && Legacy.get(pointer, "buffer") instanceof Buffer buffer
                    ? buffer.duplicate().clear().hashCode()
                    : "";
            return List.of(Legacy.valueOf(pointer), content);
        }
        if (value instanceof NativePointerObject handle) {
            return Legacy.valueOf(handle);
        }
        if (value != null && value.getClass().isArray()) {
            return Arrays.deepHashCode(new Object[] {value});
        }
        return value != null && value.getClass().getName().startsWith("jcuda") && !Proxy.isProxyClass(value.getClass())
                ? Stream.of(value.getClass().getFields())
                        .map(Field::getName)
                        .map(name -> of(Legacy.get(value, name)))
                        .toList()
                : value instanceof Number || value instanceof Character ? value : System.identityHashCode(value);
    }
}
