package jcuda.compat.ptx.internal.grid;

import jcuda.compat.ptx.internal.device.Launch;

/**
 * What a segment is compiled for.
 *
 * @param checked whether the checker is told of each access to shared or global memory
 * @param linear whether blocks have one dimension, so that a thread's number is its {@code %tid.x}
 */
public record Variant(boolean checked, boolean linear) {
    static final int COUNT = 4;

    static Variant of(Launch launch) {
        return new Variant(
                launch.checked(), launch.block().x() == launch.block().count());
    }

    int number() {
        return (checked ? 2 : 0) + (linear ? 1 : 0);
    }
}
