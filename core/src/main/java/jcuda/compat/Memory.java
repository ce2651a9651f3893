package jcuda.compat;

import java.lang.reflect.Array;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.Handles;
import jcuda.compat.internal.marshal.PointerFields;
import jcuda.driver.CUdeviceptr;

/**
 * Elements in device, pinned or managed memory. {@link Device} makes it. Lengths and positions count elements.
 *
 * <p>A copy that takes no stream follows the default stream's work, and is complete when it returns.
 *
 * @param <A> the Java array that has the same elements, such as {@code float[]}
 */
public sealed class Memory<A> implements AutoCloseable permits ManagedMemory {
    private final Device device;
    private final Region<A> region;
    private final Lifetime lifetime;

    Memory(Device device, Region<A> region, Lifetime lifetime) {
        this.device = device;
        this.region = region;
        this.lifetime = lifetime;
    }

    /** Returns the device that made it. */
    public Device device() {
        return device;
    }

    /** Returns where it lies: {@code DEVICE}, {@code HOST} for pinned memory, or {@code MANAGED}. */
    public MemoryType type() {
        return region.type();
    }

    /** Returns the class of the arrays that it is copied from and to. */
    public Class<A> arrayType() {
        return region.arrayType();
    }

    /** Returns the number of its elements. */
    public long length() {
        return region.length();
    }

    /** Returns its size in bytes. */
    public long bytes() {
        return region.bytes();
    }

    /** Returns a part of the same memory. It ends when this does, and need not be closed. */
    public Memory<A> slice(long start, long length) {
        return new Memory<>(device, regionAt(start, length), lifetimeOfSlice());
    }

    /** Fills it from an array of the same length. */
    public void copyFrom(A array) {
        requireSameLength(array);
        copyFrom(array, 0);
    }

    /** Fills it from the elements of an array that start at the index. */
    public void copyFrom(A array, int index) {
        Copies.now(device.context(), barePointer(), into(array, index), bytes(), MemcpyKind.DEFAULT, lifetime);
    }

    /** Fills it from other memory of the same length. */
    public void copyFrom(Memory<A> source) {
        Copies.now(
                device.context(),
                barePointer(),
                sameSized(source),
                bytes(),
                MemcpyKind.DEFAULT,
                lifetime,
                source.lifetime);
    }

    /** Enqueues a copy from other memory of the same length. */
    public void copyFrom(Memory<A> source, CudaStream stream) {
        long target = address();
        long from = Arguments.raw(sameSized(source));
        long queue = stream.address();
        device.context()
                .enqueue(
                        "cudaMemcpyAsync",
                        queue,
                        runtime -> runtime.cudaMemcpyAsync(target, from, bytes(), MemcpyKind.DEFAULT.value(), queue),
                        lifetime,
                        source.lifetime,
                        stream.lifetime());
    }

    /** Copies it into an array of the same length. */
    public void copyTo(A array) {
        requireSameLength(array);
        copyTo(array, 0);
    }

    /** Copies it into the elements of an array that start at the index. */
    public void copyTo(A array, int index) {
        Copies.now(device.context(), into(array, index), barePointer(), bytes(), MemcpyKind.DEFAULT, lifetime);
    }

    /** Returns a copy of it in a new array. */
    public A toArray() {
        lifetime.requireOpen();
        if (length() > Integer.MAX_VALUE) {
            throw new IllegalStateException("No array can hold the " + this + ". Copy it in slices.");
        }
        A array = arrayType().cast(Array.newInstance(arrayType().getComponentType(), (int) length()));
        copyTo(array);
        return array;
    }

    /** Sets all its elements to zero. */
    public void clear() {
        long start = address();
        if (length() > 0) {
            device.context().enqueue("cudaMemset", 0, runtime -> runtime.cudaMemset(start, 0, bytes()), lifetime);
            device.defaultStream().synchronize();
        }
    }

    /** Returns the address of its first element, which is valid while this is open. */
    public long address() {
        lifetime.requireOpen();
        return region.address();
    }

    /**
     * Returns the same memory for legacy code, which must not free it or use it once this is closed. The result is
     * also a {@link Pointer}. For pinned and managed memory it has a {@linkplain Pointer#getByteBuffer buffer}.
     */
    public CUdeviceptr toLegacy() {
        CUdeviceptr pointer = barePointer();
        if (type() != MemoryType.DEVICE) {
            PointerFields.setHostView(pointer, lifetime.nativeObject(), address(), bytes());
        }
        return Handles.within(pointer, lifetime.nativeObject());
    }

    /** Frees it, after the work that uses it. A slice and borrowed memory have nothing to free. */
    @Override
    public void close() {
        lifetime.close();
    }

    @Override
    public String toString() {
        return region.toString();
    }

    /** Keeps it from being freed until the frame closes, and returns its address. */
    long use(Frame frame) {
        lifetime.use(frame);
        return region.address();
    }

    Lifetime lifetime() {
        return lifetime;
    }

    Region<A> regionAt(long start, long length) {
        return region.slice(start, length);
    }

    Lifetime lifetimeOfSlice() {
        return lifetime.borrow("slice");
    }

    private CUdeviceptr barePointer() {
        return Handles.within(PointerFields.withHandle(new CUdeviceptr(), address()), lifetime.nativeObject());
    }

    private Pointer sameSized(Memory<A> source) {
        if (source.length() != length() || source.arrayType() != arrayType()) {
            throw new IllegalArgumentException(
                    "The " + source + " does not match the " + this + ". Take a slice of the longer one.");
        }
        return source.barePointer();
    }

    private void requireSameLength(A array) {
        if (lengthOf(array) != length()) {
            throw new IllegalArgumentException("An array of " + lengthOf(array) + " elements does not match the " + this
                    + ". Give an index, or take a slice.");
        }
    }

    private Pointer into(A array, int index) {
        if (index < 0 || length() > lengthOf(array) - index) {
            throw new IndexOutOfBoundsException(
                    "The " + this + " does not fit an array of " + lengthOf(array) + " elements from index " + index);
        }
        return Pointer.to(Buffers.wrap(array)).withByteOffset(Region.bytesOf(arrayType(), index));
    }

    private int lengthOf(A array) {
        return Array.getLength(arrayType().cast(Objects.requireNonNull(array, "array")));
    }
}
