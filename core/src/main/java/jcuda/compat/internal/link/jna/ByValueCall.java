package jcuda.compat.internal.link.jna;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/** Calls a function that takes or returns a struct by value, through JNA's reflective call. */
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
                    .asCollector(Object[].class, signature.methodType().parameterCount())
                    .asType(signature.methodType());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Nullable
    Object call(Object[] carriers) {
        CType result = signature.result();
        Object[] arguments = Arrays.copyOfRange(carriers, result.isStruct() ? 1 : 0, carriers.length);
        for (int i = 0; i < arguments.length; i++) {
            CType type = signature.parameters().get(i);
            if (type.isStruct()) {
                arguments[i] = struct(type, new Pointer((Long) arguments[i]));
            }
        }
        if (!result.isStruct()) {
            return function.invoke(result.carrier(), arguments);
        }
        Structure value =
                (Structure) function.invoke(result == CType.COMPLEX ? Floats.class : Doubles.class, arguments);
        new Pointer((Long) carriers[0]).write(0, value.getPointer().getLongArray(0, result.words()), 0, result.words());
        return null;
    }

    private static Structure struct(CType type, Pointer content) {
        // JNA remembers a struct's layout by its class, so each size needs a class of its own.
        return switch (type) {
            case COMPLEX -> new Floats().from(content);
            case DOUBLE_COMPLEX -> new Doubles().from(content);
            case STRUCT24 -> new Words() {}.from(content, type);
            case STRUCT32 -> new Words() {}.from(content, type);
            case STRUCT64 -> new Words() {}.from(content, type);
            default -> throw new IllegalArgumentException(type + " is no struct");
        };
    }

    /** A struct of 64-bit words. Like the others, it is public because JNA reads it by reflection. */
    @Structure.FieldOrder("words")
    public abstract static class Words extends Structure implements Structure.ByValue {
        @SuppressWarnings("NullAway.Init") // While it is null, JNA puts off working out the size.
        public long[] words;

        Structure from(Pointer content, CType type) {
            words = content.getLongArray(0, type.words());
            return this;
        }
    }

    /** A complex number of single precision. */
    @Structure.FieldOrder({"x", "y"})
    public static final class Floats extends Structure implements Structure.ByValue {
        public float x;
        public float y;

        Structure from(Pointer content) {
            x = content.getFloat(0);
            y = content.getFloat(Float.BYTES);
            return this;
        }
    }

    /** A complex number of double precision. */
    @Structure.FieldOrder({"x", "y"})
    public static final class Doubles extends Structure implements Structure.ByValue {
        public double x;
        public double y;

        Structure from(Pointer content) {
            x = content.getDouble(0);
            y = content.getDouble(Double.BYTES);
            return this;
        }
    }
}
