package jcuda.driver;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.compat.internal.api.PointerAttributeSizes;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.OutputTable;
import jcuda.compat.internal.arguments.PointerTables;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;

/** The hand-written body of the function that gives several attributes of an address. */
final class PointerAttributeBodies {
    private PointerAttributeBodies() {}

    static int cuPointerGetAttributes(int count, int[] attributes, Pointer data, CUdeviceptr pointer) {
        String function = "cuPointerGetAttributes";
        try (Frame frame = Frame.open()) {
            long codes = ArrayArguments.in(frame, function, "attributes", attributes, Integer.toUnsignedLong(count));
            long[] sizes = Arrays.stream(attributes, 0, count)
                    .mapToLong(PointerAttributeSizes::attributeBytes)
                    .toArray();
            OutputTable outputs =
                    new OutputTable(frame, function, PointerTables.entriesOf(function, "data", data), sizes);
            int status = Backend.DRIVER
                    .get()
                    .cuPointerGetAttributes(count, codes, outputs.address(), PointerArguments.raw(pointer));
            outputs.store();
            return status;
        }
    }
}
