package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jcuda.compat.internal.facade.Submission;
import jcuda.compat.internal.kernel.ParameterSizes;
import jcuda.compat.internal.kernel.signature.DeclaredType;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Turns Java values into the table of a kernel's parameters.
 *
 * @param known null if neither the driver nor the code tells anything about them
 */
record KernelParameters(String kernel, @Nullable List<KernelParameter> known) {
    /** The driver's sizes are certain. Declared types that contradict them belong to other code, and are dropped. */
    static KernelParameters of(String kernel, ParameterSizes sizes, Optional<List<DeclaredType>> declared) {
        Optional<List<DeclaredType>> types = declared.filter(list -> !sizes.isKnown() || agree(list, sizes));
        if (!sizes.isKnown() && types.isEmpty()) {
            return new KernelParameters(kernel, null);
        }
        return new KernelParameters(
                kernel,
                IntStream.range(0, types.map(List::size).orElse(sizes.count()))
                        .mapToObj(i -> {
                            DeclaredType type = types.map(list -> list.get(i)).orElse(DeclaredType.UNKNOWN);
                            return new KernelParameter(
                                    kernel, i, type, sizes.isKnown() ? sizes.bytesOf(i) : type.bytes());
                        })
                        .toList());
    }

    /** Returns the {@code void**} that a launch takes. */
    long table(Submission work, Object[] arguments) {
        if (known != null && known.size() != arguments.length) {
            throw new IllegalArgumentException(
                    "Kernel " + kernel + " takes " + known.size() + " arguments, but was given " + arguments.length);
        }
        Frame frame = work.frame();
        long table = frame.terminated((long) arguments.length * Long.BYTES);
        for (int i = 0; i < arguments.length; i++) {
            KernelParameter parameter =
                    known != null ? known.get(i) : new KernelParameter(kernel, i, DeclaredType.UNKNOWN, 0);
            // CUDA's platforms are all little-endian, so a narrow value is the start of a wide one.
            long place = arguments[i] instanceof ByteBuffer struct
                    ? frame.copyOf(parameter.bytesOf(struct))
                    : frame.slot(parameter.bitsOf(arguments[i], work));
            memory().putLong(table + (long) i * Long.BYTES, place);
        }
        return table;
    }

    private static boolean agree(List<DeclaredType> types, ParameterSizes sizes) {
        return types.size() == sizes.count()
                && IntStream.range(0, types.size())
                        .allMatch(i -> types.get(i).bytes() == 0 || types.get(i).bytes() == sizes.bytesOf(i));
    }
}
