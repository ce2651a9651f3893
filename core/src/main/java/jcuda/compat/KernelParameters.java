package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.KernelArguments;
import jcuda.compat.internal.marshal.KernelSignature;
import org.jspecify.annotations.Nullable;

/** Turns Java values into the table of a kernel's parameters, and checks them against what the driver knows of it. */
record KernelParameters(String kernel, KernelSignature signature) {
    /** Returns the {@code void**} that a launch takes. */
    long table(Frame frame, Object[] arguments) {
        if (signature.isKnown() && signature.count() != arguments.length) {
            throw new IllegalArgumentException("Kernel " + kernel + " takes " + signature.count()
                    + " arguments, but was given " + arguments.length);
        }
        long table = frame.terminated((long) arguments.length * Long.BYTES);
        for (int i = 0; i < arguments.length; i++) {
            memory().putLong(table + (long) i * Long.BYTES, place(frame, i, arguments[i]));
        }
        return table;
    }

    private long place(Frame frame, int index, Object argument) {
        if (argument instanceof ByteBuffer struct) {
            byte[] bytes = new byte[requireSize(index, argument, struct.remaining())];
            struct.get(struct.position(), bytes);
            return frame.copyOf(bytes);
        }
        // CUDA's platforms are all little-endian, so a narrow value is the start of a wide one.
        long bits = bitsOf(frame, index, argument);
        requireSize(index, argument, bytesOf(argument));
        return frame.slot(bits);
    }

    private long bitsOf(Frame frame, int index, @Nullable Object argument) {
        if (argument instanceof Memory<?> memory) {
            return memory.use(frame);
        } else if (argument instanceof Float real) {
            return Float.floatToRawIntBits(real);
        } else if (argument instanceof Double real) {
            return Double.doubleToRawLongBits(real);
        } else if (argument instanceof Integer
                || argument instanceof Long
                || argument instanceof Short
                || argument instanceof Byte) {
            return ((Number) argument).longValue();
        } else if (argument instanceof Character letter) {
            return letter;
        } else if (argument instanceof Boolean truth) {
            return truth ? 1 : 0;
        } else if (argument instanceof Pointer pointer) {
            return Arguments.device(kernel, "arguments[" + index + "]", pointer);
        } else if (argument instanceof NativePointerObject handle) {
            return Arguments.handle(handle);
        }
        String hint = argument == null
                ? "null. For NULL, pass new Pointer()."
                : "a " + argument.getClass().getTypeName()
                        + ", which no kernel can take. Upload an array first, and put a struct in a ByteBuffer.";
        throw new IllegalArgumentException(describe(index) + " is " + hint);
    }

    private static int bytesOf(Object argument) {
        if (argument instanceof Integer || argument instanceof Float) {
            return Integer.BYTES;
        } else if (argument instanceof Short || argument instanceof Character) {
            return Short.BYTES;
        }
        return argument instanceof Byte || argument instanceof Boolean ? Byte.BYTES : Long.BYTES;
    }

    private int requireSize(int index, Object argument, int bytes) {
        if (signature.isKnown() && signature.bytesOf(index) != bytes) {
            throw new IllegalArgumentException(describe(index) + " must have " + signature.bytesOf(index)
                    + " bytes, but is a " + argument.getClass().getSimpleName() + " of " + bytes);
        }
        if (bytes > KernelSignature.MAX_BYTES) {
            throw KernelArguments.pastTheLimit(kernel, "arguments[" + index + "]", bytes + " bytes");
        }
        return bytes;
    }

    private String describe(int index) {
        return "Argument " + index + " of kernel " + kernel;
    }
}
