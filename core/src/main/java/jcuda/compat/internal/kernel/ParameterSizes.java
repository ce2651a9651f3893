package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.driver.CUresult;
import org.jspecify.annotations.Nullable;

/** The sizes of a kernel's parameters. The driver tells them from CUDA 12.4 on. */
public final class ParameterSizes {
    /** CUDA's limit for all of a kernel's parameters together. */
    public static final int MAX_BYTES = 32_764;

    private static final Attachment<ParameterSizes> OF_KERNEL = new Attachment<>(ParameterSizes.class);
    private static final ParameterSizes UNKNOWN = new ParameterSizes(new int[0]);

    private final int[] sizes;

    private ParameterSizes(int[] sizes) {
        this.sizes = sizes;
    }

    /** Asks the driver once for each kernel. */
    static ParameterSizes of(@Nullable NativePointerObject kernel) {
        long handle = PointerArguments.handle(kernel);
        NativeObject known = HandleLookup.objectOf(kernel);
        ParameterSizes signature = known == null ? null : known.get(OF_KERNEL);
        if (signature == null) {
            signature = handle == 0 ? UNKNOWN : of(handle);
            if (known != null) {
                known.set(OF_KERNEL, signature);
            }
        }
        return signature;
    }

    public static ParameterSizes of(long kernel) {
        IntStream.Builder sizes = IntStream.builder();
        try (Frame frame = Frame.open()) {
            long offset = frame.slot();
            long size = frame.slot();
            for (int index = 0; ; index++) {
                int status = Backend.DRIVER.get().cuFuncGetParamInfo(kernel, index, offset, size);
                // The only way to learn their number is to ask for one too many.
                if (status == CUresult.CUDA_ERROR_INVALID_VALUE) {
                    return new ParameterSizes(sizes.build().toArray());
                }
                if (status != CUresult.CUDA_SUCCESS || memory().getLong(size) == 0) {
                    return UNKNOWN;
                }
                sizes.add(memory().getInt(size));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // A kernel without parameters has no sizes either.
    public boolean isKnown() {
        return this != UNKNOWN;
    }

    /** The number of parameters, or 0 if it is not known. */
    public int count() {
        return sizes.length;
    }

    public int bytesOf(int parameter) {
        return sizes[parameter];
    }
}
