package jcuda.compat.internal.link.jna;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.Signature;

/** Calls a function that takes a struct by value. These are few and slow anyway, so JNA's reflective call will do. */
public final class ByValueCall {
    private final Function function;
    private final Signature signature;

    private ByValueCall(Function function, Signature signature) {
        this.function = function;
        this.signature = signature;
    }

    static MethodHandle link(Function function, Signature signature) {
        try {
            return MethodHandles.lookup()
                    .bind(
                            new ByValueCall(function, signature),
                            "call",
                            MethodType.methodType(Object.class, Object[].class))
                    .asCollector(Object[].class, signature.parameters().size())
                    .asType(signature.methodType());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    Object call(Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            CType type = signature.parameters().get(i);
            if (type.isStruct()) {
                arguments[i] = struct(type, new Pointer((Long) arguments[i]).getLongArray(0, type.words()));
            }
        }
        return function.invoke(signature.result().carrier(), arguments);
    }

    private static Words struct(CType type, long[] words) {
        // JNA remembers a struct's layout by its class, so each size needs a class of its own.
        Words struct = switch (type) {
            case STRUCT24 -> new Words() {};
            case STRUCT32 -> new Words() {};
            case STRUCT64 -> new Words() {};
            default -> throw new IllegalArgumentException(type + " is no struct");
        };
        struct.words = words;
        return struct;
    }

    /** A struct of 64-bit words. It is public because JNA reads it by reflection. */
    @Structure.FieldOrder("words")
    public abstract static class Words extends Structure implements Structure.ByValue {
        @SuppressWarnings("NullAway.Init") // While it is null, JNA puts off working out the size.
        public long[] words;
    }
}
