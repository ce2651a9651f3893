package jcuda.compat;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.facade.StreamOrder;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerFields;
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
    private final Resource resource;

    Memory(Device device, Region<A> region, Resource resource) {
        this.device = device;
        this.region = region;
        this.resource = resource;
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

    /** Returns the bytes of its elements. */
    public long bytes() {
        return region.footprint().bytes();
    }

    /** Returns the elements from one of its own to the next. That is 1, unless it is a slice in steps. */
    public long stride() {
        return region.stride();
    }

    /** Returns a part of the same memory. It ends when the whole does, and need not be closed. */
    public Memory<A> slice(long start, long length) {
        return slice(start, length, 1);
    }

    /** Returns a slice of that many elements, which lie a step apart. Copies and BLAS skip those between. */
    public Memory<A> slice(long start, long length, long step) {
        return part(region.slice(start, length, step));
    }

    /** Fills it from an array of the same length. */
    public void copyFrom(A array) {
        requireSameLength(array);
        copyFrom(array, 0);
    }

    /** Fills it from the elements of an array that start at the index. */
    public void copyFrom(A array, int index) {
        MemoryCopies.fromHost(this, into(array, index));
    }

    /**
     * Fills it from what remains of a buffer, whose position stays. That has the same elements and length, or is a
     * {@code ByteBuffer} of as many bytes in native order.
     */
    public void copyFrom(Buffer source) {
        BufferCopies.fromBuffer(this, source);
    }

    /** Fills it from other memory of the same length. */
    public void copyFrom(Memory<A> source) {
        MemoryCopies.between(this, source);
    }

    /** Enqueues a copy from other memory of the same length. */
    public void copyFrom(Memory<A> source, CudaStream stream) {
        MemoryCopies.enqueue(this, source, stream);
    }

    /** Copies it into an array of the same length. */
    public void copyTo(A array) {
        requireSameLength(array);
        copyTo(array, 0);
    }

    /** Copies it into the elements of an array that start at the index. */
    public void copyTo(A array, int index) {
        MemoryCopies.toHost(into(array, index), this);
    }

    /** Copies it into what remains of a buffer, which must suit it as for {@link #copyFrom(Buffer)}. */
    public void copyTo(Buffer target) {
        BufferCopies.toBuffer(target, this);
    }

    /** Returns a copy of it in a new array. */
    public A toArray() {
        resource.requireOpen();
        if (length() > Integer.MAX_VALUE) {
            throw new IllegalStateException("No array can hold the " + this + ". Copy it in slices.");
        }
        A array = arrayType().cast(Array.newInstance(arrayType().getComponentType(), (int) length()));
        copyTo(array);
        return array;
    }

    /**
     * Returns pinned or managed memory itself as a buffer in native order. Touch it only while the device does not,
     * and not after this is closed.
     *
     * @throws IllegalStateException for device memory, and for 2 GiB or more
     */
    public ByteBuffer asByteBuffer() {
        if (type() == MemoryType.DEVICE || bytes() > Linkers.memory().maxViewBytes()) {
            throw new IllegalStateException("No buffer can show the " + this
                    + (type() == MemoryType.DEVICE ? ", which the host cannot reach" : ". View it in slices."));
        }
        return Objects.requireNonNull(toLegacy().getByteBuffer());
    }

    /** Sets all its elements to zero. */
    public void clear() {
        fill(0);
    }

    /** Sets all its elements. Integers must be able to hold the value, with or without a sign. */
    public void fill(long value) {
        fillAndWait(Fills.bitsOf(this, value));
    }

    /** Sets all its elements. Floats round the value, and integers must be able to hold it. */
    public void fill(double value) {
        fillAndWait(Fills.bitsOf(this, value));
    }

    /** Enqueues {@link #fill(long)}. */
    public void fill(long value, CudaStream stream) {
        Fills.enqueue(this, Fills.bitsOf(this, value), stream.handle());
    }

    /** Enqueues {@link #fill(double)}. */
    public void fill(double value, CudaStream stream) {
        Fills.enqueue(this, Fills.bitsOf(this, value), stream.handle());
    }

    /** Returns the address of its first element, which is valid while this is open. */
    public long address() {
        long address = region().address();
        StreamOrder order = resource.order();
        if (order != null) {
            order.addUnknownUser();
        }
        return address;
    }

    /**
     * Returns the same memory for legacy code, which must not free it or use it once this is closed. The result is
     * also a {@link Pointer}. For pinned and managed memory it has a {@linkplain Pointer#getByteBuffer buffer}.
     */
    public CUdeviceptr toLegacy() {
        region.requireContiguous("given to legacy code or viewed as a buffer");
        CUdeviceptr pointer = PointerFields.withHandle(new CUdeviceptr(), address());
        if (type() != MemoryType.DEVICE) {
            PointerFields.setHostView(pointer, resource.nativeObject(), address(), bytes());
        }
        return HandleLookup.within(pointer, resource.nativeObject());
    }

    /** Frees it after the work that uses it. A slice and borrowed memory have nothing to free. */
    @Override
    public void close() {
        resource.close();
    }

    @Override
    public String toString() {
        return region.toString();
    }

    Resource resource() {
        return resource;
    }

    /** Throws if it is closed, since its addresses may be another's by then. */
    Region<A> region() {
        resource.requireOpen();
        return region;
    }

    Memory<A> part(Region<A> part) {
        return new Memory<>(device, part, resource.part("slice"));
    }

    CUdeviceptr pointer() {
        return HandleLookup.within(
                PointerFields.withHandle(new CUdeviceptr(), region.address()), resource.nativeObject());
    }

    private void fillAndWait(long bits) {
        Fills.enqueue(this, bits, StreamHandle.DEFAULT);
        device.defaultStream().synchronize();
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
        return Pointer.to(Buffers.wrap(array)).withByteOffset((long) index * region.elementBytes());
    }

    private int lengthOf(A array) {
        return Array.getLength(arrayType().cast(Objects.requireNonNull(array, "array")));
    }
}
