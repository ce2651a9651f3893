package jcuda.compat.ptx.internal.lowering;

/** An instruction that is right, but needs a GPU. It stops only the kernels that can reach it. */
final class UnsupportedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Takes the feature's name, such as "textures". */
    UnsupportedException(String feature) {
        super(feature, null, false, false);
    }
}
