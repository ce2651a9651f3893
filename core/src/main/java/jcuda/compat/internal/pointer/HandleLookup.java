package jcuda.compat.internal.pointer;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.library.NativeLibraries;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.NativeReuse;
import jcuda.compat.internal.lifetime.ObjectKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link NativeObject} behind the value of a handle or a pointer. The value decides: while a live object has
 * it, every Java object with that value is good, whatever it stood for before and whoever filled it in.
 *
 * <p>A Java object remembers the answer for its value. That saves a look-up on each call, and tells a value that has
 * ended from one that native code has made, since the tables have neither.
 */
public final class HandleLookup {
    private static final ClassValue<ObjectKind> KINDS = new ClassValue<>() {
        @Override
        protected ObjectKind computeValue(Class<?> type) {
            if (Pointer.class.isAssignableFrom(type)) {
                return ObjectKind.MEMORY;
            }
            return type.getSuperclass() != NativePointerObject.class
                    ? get(type.getSuperclass())
                    : newOrSharedKind(type);
        }
    };

    /** By the name of the class, which is the same for its read-only twin. */
    private static final Map<String, ObjectKind> OF_LIBRARIES = new ConcurrentHashMap<>();

    private HandleLookup() {}

    public static ObjectKind kindOf(Class<? extends NativePointerObject> type) {
        return KINDS.get(type);
    }

    /** The live object with this value, or else the ended one that it last stood for. Null if neither is known. */
    public static @Nullable NativeObject objectOf(@Nullable NativePointerObject handle) {
        if (handle == null) {
            return null;
        }
        NativeObject known = lastKnown(handle);
        return known != null && !known.hasEnded() ? known : lookUp(handle, known);
    }

    /** The object that it last stood for, if that has ended and nothing else has its value. */
    public static @Nullable NativeObject endedObjectOf(@Nullable NativePointerObject handle) {
        NativeObject known = handle == null ? null : lastKnown(handle);
        if (known == null || !known.hasEnded()) {
            return null;
        }
        return lookUp(Objects.requireNonNull(handle), known) == known ? known : null;
    }

    /** Gives the object a value that CUDA has returned, and returns the object. */
    public static <T extends NativePointerObject> T found(T object, long value) {
        PointerFields.withHandle(object, value);
        PointerFields.setLastKnown(
                object, value == 0 ? null : kindOf(object.getClass()).findReturned(value));
        return object;
    }

    /**
     * Returns an object for a value that CUDA gave back in a struct, without changing the caller's own. A pointer to
     * Java's memory is kept: CUDA only knows a copy of it, and the caller may go on to change it and pass it again.
     */
    public static <T extends NativePointerObject> T keptOrReplaced(@Nullable T present, T blank, long value) {
        if (present instanceof Pointer pointer
                && (PointerKind.of(pointer) != PointerKind.NATIVE || PointerArguments.raw(pointer) == value)) {
            return present;
        }
        return found(blank, value);
    }

    /** Makes a Java object stand for the start of a native one, and returns it. */
    public static <T extends NativePointerObject> T standingFor(T handle, NativeObject object) {
        PointerFields.setLastKnown(PointerFields.withHandle(handle, object.value()), object);
        return handle;
    }

    /** Makes a pointer stand for a place inside an allocation, and returns it. */
    public static <T extends Pointer> T within(T pointer, @Nullable NativeObject allocation) {
        PointerFields.setLastKnown(pointer, allocation == null ? null : allocation.at(PointerFields.handle(pointer)));
        return pointer;
    }

    /** Returns null if native code or reflection has given it another value since. */
    static @Nullable NativeObject lastKnown(NativePointerObject handle) {
        NativeObject known = PointerFields.lastKnown(handle);
        return known != null && known.value() == PointerFields.handle(handle) ? known : null;
    }

    private static @Nullable NativeObject lookUp(NativePointerObject handle, @Nullable NativeObject ended) {
        long value = PointerFields.handle(handle);
        if (value == 0) {
            return null;
        }
        ObjectKind kind = kindOf(handle.getClass());
        NativeObject live = kind.findLive(value);
        if (live == null) {
            if (ended != null && !NativeReuse.hasHappened(ended)) {
                return ended;
            }
            kind.forgetEnded(value);
        }
        PointerFields.setLastKnown(handle, live);
        return live;
    }

    /** Both APIs' classes for the same object have one kind. */
    private static ObjectKind newOrSharedKind(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "CUcontext" -> ObjectKind.CONTEXT;
            case "CUstream", "cudaStream_t" -> ObjectKind.STREAM;
            case "CUevent", "cudaEvent_t" -> ObjectKind.EVENT;
            case "CUarray", "cudaArray" -> ObjectKind.ARRAY;
            case "CUmipmappedArray", "cudaMipmappedArray" -> ObjectKind.MIPMAPPED_ARRAY;
            case "CUgraphicsResource", "cudaGraphicsResource" -> ObjectKind.GRAPHICS_RESOURCE;
            case "CUmemoryPool", "cudaMemPool" -> ObjectKind.POOL;
            case "CUmemGenericAllocationHandle" -> ObjectKind.PHYSICAL_MEMORY;
            case "CUmodule" -> ObjectKind.MODULE;
            case "CUfunction" -> ObjectKind.FUNCTION;
            case "CUgraph" -> ObjectKind.GRAPH;
            case "CUgraphNode" -> ObjectKind.NODE;
            case "CUgraphExec" -> ObjectKind.EXECUTABLE;
            case "CUlinkState" -> ObjectKind.plain("link state");
            default ->
                OF_LIBRARIES.computeIfAbsent(
                        type.getName().replace("Const", ""), name -> ObjectKind.plain(nounOf(type)));
        };
    }

    /** A library's main handle goes by the library's name. */
    private static String nounOf(Class<?> type) {
        return NativeLibraries.ofPackage(type.getPackageName())
                .filter(library -> type.getSimpleName().matches("[a-z]+Handle"))
                .map(library -> library.title() + " handle")
                .orElse(type.getSimpleName().replace("Const", ""));
    }
}
