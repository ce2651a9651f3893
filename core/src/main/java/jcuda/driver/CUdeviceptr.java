package jcuda.driver;

import jcuda.Pointer;

/** An address in device memory. */
public class CUdeviceptr extends Pointer {
    /** Makes a null pointer, for an allocation to fill in. */
    public CUdeviceptr() {}

    /** Points to where the other pointer does now. */
    protected CUdeviceptr(CUdeviceptr other) {
        super(other);
    }

    /** Points the given number of bytes beyond where the other pointer does now. */
    protected CUdeviceptr(CUdeviceptr other, long byteOffset) {
        super(other, byteOffset);
    }

    @Override
    public CUdeviceptr withByteOffset(long byteOffset) {
        return new CUdeviceptr(this, byteOffset);
    }

    @Override
    public String toString() {
        return "CUdeviceptr[nativePointer=0x" + Long.toHexString(getNativePointer()) + ",byteOffset=" + getByteOffset()
                + "]";
    }
}
