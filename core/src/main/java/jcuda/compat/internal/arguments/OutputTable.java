package jcuda.compat.internal.arguments;

import java.util.List;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** A {@code void**} parameter named {@code data}, each of whose entries is host memory that C writes. */
public final class OutputTable {
    private final Pointer[] pointers;
    private final long[] sizes;
    private final long[] addresses;
    private final long address;

    /** Takes as many entries as there are sizes. */
    public OutputTable(
            Frame frame, String function, List<? extends @Nullable NativePointerObject> entries, long[] sizes) {
        ArrayArguments.requireLength(function, "data", entries.size(), sizes.length);
        this.sizes = sizes;
        this.pointers = new Pointer[sizes.length];
        this.addresses = new long[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            String name = "data[" + i + "]";
            if (!(PointerArguments.require(function, name, entries.get(i)) instanceof Pointer pointer)) {
                throw new IllegalArgumentException(PointerArguments.describe(function, name)
                        + " is a handle. To receive one, wrap it in Pointer.to");
            }
            pointers[i] = pointer;
            addresses[i] = HostArguments.out(frame, function, name, pointer, sizes[i]);
        }
        this.address = ArrayArguments.in(frame, function, "data", addresses, addresses.length);
    }

    public long address() {
        return address;
    }

    /** Brings back what C has written. */
    public void store() {
        for (int i = 0; i < pointers.length; i++) {
            HostArguments.store(pointers[i], addresses[i], sizes[i]);
        }
    }
}
