package jcuda;

import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.pointer.PointerFields;
import org.jspecify.annotations.Nullable;

/** The base of every class that stands for a native address or handle. */
public abstract class NativePointerObject {
    @SuppressWarnings("unused") // PointerFields fetches it.
    private static final PointerFields.OfHandle FIELDS = new PointerFields.OfHandle() {
        @Override
        public long value(NativePointerObject object) {
            return object.nativePointer;
        }

        @Override
        public @Nullable NativeObject lastKnown(NativePointerObject object) {
            return object.lastKnown;
        }

        @Override
        public void setValue(NativePointerObject object, long value) {
            object.nativePointer = value;
        }

        @Override
        public void setLastKnown(NativePointerObject object, @Nullable NativeObject known) {
            object.lastKnown = known;
        }
    };

    // The natives of jcufft, jcusparse and the like read and write this field by name.
    private long nativePointer;

    /** The answer to the last look-up of this value. It may be out of date, and is checked before it is used. */
    private @Nullable NativeObject lastKnown;

    /** Makes a null handle. */
    protected NativePointerObject() {}

    /** Wraps the given value. */
    protected NativePointerObject(long nativePointer) {
        this.nativePointer = nativePointer;
    }

    /** Wraps the value that the other object has now. */
    protected NativePointerObject(NativePointerObject other) {
        this.nativePointer = other.nativePointer;
        this.lastKnown = other.lastKnown;
    }

    /** Returns the address or handle. */
    protected long getNativePointer() {
        return nativePointer;
    }

    @Override
    public String toString() {
        return "NativePointerObject[nativePointer=" + nativePointer + "]";
    }

    @Override
    public int hashCode() {
        return 31 + Long.hashCode(nativePointer);
    }

    /** Compares class and native value alone. A pointer's offset, array or buffer makes no difference. */
    @Override
    @SuppressWarnings("EqualsGetClass") // A stream and an event with the same number are different things.
    public boolean equals(@Nullable Object other) {
        return other != null
                && getClass() == other.getClass()
                && nativePointer == ((NativePointerObject) other).nativePointer;
    }
}
