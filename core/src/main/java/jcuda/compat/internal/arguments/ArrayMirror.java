package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a Java array in a copy that a graph makes later, when the array may have moved. A source is read into
 * it before each launch, by {@link #run}. A target is written from it by a host node that follows the copy.
 */
public final class ArrayMirror implements Runnable {
    private final Pointer original;
    private final ArrayRegion region;
    private final ByteBuffer copy;

    private ArrayMirror(Pointer original, Shape shape) {
        this.original = original.withByteOffset(0);
        this.region = HostArguments.region(original, shape);
        this.copy = ByteBuffer.allocateDirect((int) shape.end());
    }

    /** Returns null unless the pointer is to an array. */
    public static @Nullable ArrayMirror of(String function, String parameter, @Nullable Pointer pointer, Shape shape) {
        if (pointer == null || PointerKind.of(pointer) != PointerKind.ARRAY) {
            return null;
        }
        Bounds.check(function, parameter, pointer, shape.end());
        if (shape.end() > memory().maxViewBytes()) {
            throw new IllegalArgumentException(PointerArguments.describe(function, parameter) + " needs " + shape.end()
                    + " bytes of an array, but a graph can copy less than 2 GiB of one. Use pinned memory.");
        }
        return new ArrayMirror(pointer, shape);
    }

    /** A pointer to the array. */
    public Pointer original() {
        return original;
    }

    /** A pointer to what CUDA is given in its place. */
    public Pointer pointer() {
        return Pointer.to(copy);
    }

    @Override
    public void run() {
        region.mirrorTo(memory().addressOf(copy));
    }

    public void writeArray() {
        region.fillFromMirror(memory().addressOf(copy));
    }
}
