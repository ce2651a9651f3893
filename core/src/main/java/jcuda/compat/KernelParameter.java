package jcuda.compat;

import java.nio.ByteBuffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Submission;
import jcuda.compat.internal.kernel.KernelArguments;
import jcuda.compat.internal.kernel.ParameterSizes;
import jcuda.compat.internal.kernel.signature.DeclaredType;
import jcuda.compat.internal.kernel.signature.DeclaredType.Category;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a kernel. It widens a number as a Java method would, and refuses what the kernel would misread.
 *
 * @param bytes its size, or 0 if that is not known
 */
record KernelParameter(String kernel, int index, DeclaredType type, int bytes) {
    /** Raw bytes suit any type of their size. */
    byte[] bytesOf(ByteBuffer struct) {
        requireSize(struct, struct.remaining());
        if (struct.remaining() > ParameterSizes.MAX_BYTES) {
            throw KernelArguments.pastTheLimit(kernel, "arguments[" + index + "]", struct.remaining() + " bytes");
        }
        if (struct.remaining() > 1) {
            BufferCopies.requireNativeOrder(struct, toString());
        }
        byte[] content = new byte[struct.remaining()];
        struct.get(struct.position(), content);
        return content;
    }

    long bitsOf(@Nullable Object argument, Submission work) {
        if (argument instanceof Memory<?> memory) {
            return addressOf(memory, work);
        } else if (argument instanceof Integer number) {
            return integer(number, number, Integer.BYTES);
        } else if (argument instanceof Float number) {
            return floating(number, Float.BYTES);
        } else if (argument instanceof Double number) {
            return floating(number, Double.BYTES);
        } else if (argument instanceof Long number) {
            return integer(number, number, Long.BYTES);
        } else if (argument instanceof Short number) {
            return integer(number, number, Short.BYTES);
        } else if (argument instanceof Byte number) {
            return integer(number, number, Byte.BYTES);
        } else if (argument instanceof Character letter) {
            return integer(letter, letter, Character.BYTES);
        } else if (argument instanceof Boolean truth) {
            requireNotFloating(truth, Byte.BYTES);
            return truth ? 1 : 0;
        } else if (argument instanceof NativePointerObject object) {
            requireNotFloating(object, Long.BYTES);
            return object instanceof Pointer pointer
                    ? PointerArguments.device(kernel, "arguments[" + index + "]", pointer)
                    : PointerArguments.handle(object);
        }
        String hint = argument == null
                ? "null. For NULL, pass new Pointer()."
                : "a " + argument.getClass().getTypeName()
                        + ", which no kernel can take. Upload an array first, and put a struct in a ByteBuffer.";
        throw new IllegalArgumentException(this + " is " + hint);
    }

    @Override
    public String toString() {
        return "Argument " + index + " of kernel " + kernel;
    }

    private long addressOf(Memory<?> memory, Submission work) {
        work.use(memory.resource());
        Region<?> region = memory.region();
        requireNotFloating(memory, Long.BYTES);
        if (!type.arrays().contains(region.arrayType())) {
            throw mismatch("the " + memory + ". To have its bytes read as that, pass its toLegacy().");
        }
        region.requireContiguous("a kernel's argument. Pass its address() and its stride().");
        return region.address();
    }

    private long integer(Object argument, long value, int size) {
        if (type.category() == Category.FLOATING) {
            return bytes == Float.BYTES
                    ? Float.floatToRawIntBits((float) value)
                    : Double.doubleToRawLongBits((double) value);
        }
        if (type.category() != Category.INTEGER || size > bytes) {
            requireSize(argument, size);
        }
        return value;
    }

    private long floating(Number number, int size) {
        if (type.category() == Category.FLOATING && bytes == Double.BYTES) {
            return Double.doubleToRawLongBits(number.doubleValue());
        }
        if (type.category() != Category.FLOATING && type.category() != Category.UNKNOWN) {
            throw mismatch("a " + number.getClass().getSimpleName());
        }
        requireSize(number, size);
        return size == Float.BYTES
                ? Float.floatToRawIntBits(number.floatValue())
                : Double.doubleToRawLongBits(number.doubleValue());
    }

    private void requireNotFloating(Object argument, int size) {
        if (type.category() == Category.FLOATING) {
            throw mismatch("a " + argument.getClass().getSimpleName());
        }
        requireSize(argument, size);
    }

    private void requireSize(Object argument, int size) {
        if (bytes != 0 && bytes != size) {
            throw new IllegalArgumentException(this + " must have " + bytes + " bytes, but is a "
                    + argument.getClass().getSimpleName() + " of " + size
                    + (type.category() == Category.UNKNOWN ? "" : ". It is declared as " + type.text()));
        }
    }

    private IllegalArgumentException mismatch(String given) {
        return new IllegalArgumentException(this + " is declared as " + type.text() + ", but is " + given);
    }
}
