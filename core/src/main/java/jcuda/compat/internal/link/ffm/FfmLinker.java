package jcuda.compat.internal.link.ffm;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.Linker;
import jcuda.compat.internal.link.NativeMemory;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/** Links through the JDK's own foreign function API. */
public final class FfmLinker implements Linker {
    private static final java.lang.foreign.Linker JDK = java.lang.foreign.Linker.nativeLinker();

    private final FfmMemory memory = new FfmMemory();

    private FfmLinker() {}

    public static Linker create() {
        return new FfmLinker();
    }

    @Override
    public SharedLibrary open(String nameOrPath) {
        Arena lifetime = Arena.ofShared();
        SymbolLookup symbols;
        try {
            symbols = SymbolLookup.libraryLookup(nameOrPath, lifetime);
        } catch (IllegalArgumentException e) {
            // The JDK drops the loader's reason here, such as a missing dependency. System.load fails with it.
            if (new File(nameOrPath).isAbsolute()) {
                System.load(nameOrPath);
            }
            throw new UnsatisfiedLinkError(e.getMessage());
        }
        return new SharedLibrary() {
            @Override
            public @Nullable MethodHandle link(String symbol, Signature signature) {
                return downcall(symbols, symbol, signature);
            }

            @Override
            public void close() {
                lifetime.close();
            }
        };
    }

    @Override
    public long upcall(MethodHandle target, Signature signature) {
        return JDK.upcallStub(target, descriptor(signature), Arena.global()).address();
    }

    @Override
    public MethodHandle link(long address, Signature signature) {
        return downcall(address, signature);
    }

    @Override
    public long cFunction(String symbol) {
        return JDK.defaultLookup().find(symbol).orElseThrow().address();
    }

    @Override
    public MethodHandle linkCFunction(String symbol, Signature signature) {
        return downcall(cFunction(symbol), signature);
    }

    @Override
    public NativeMemory memory() {
        return memory;
    }

    static MethodHandle cLibraryFunction(String symbol, String signature) {
        return Objects.requireNonNull(downcall(JDK.defaultLookup(), symbol, Signature.parse(signature)), symbol);
    }

    private static @Nullable MethodHandle downcall(SymbolLookup symbols, String symbol, Signature signature) {
        return symbols.find(symbol)
                .map(found -> downcall(found.address(), signature))
                .orElse(null);
    }

    // A bare address, or each call would count itself in and out of the library's arena on one shared counter.
    private static MethodHandle downcall(long address, Signature signature) {
        MethodHandle handle = JDK.downcallHandle(MemorySegment.ofAddress(address), descriptor(signature));
        int first = 0;
        if (signature.result().isStruct()) {
            MethodHandle allocatorAt = MethodHandles.filterReturnValue(
                    structAtAddress(signature.result()),
                    staticMethod(
                            SegmentAllocator.class, "prefixAllocator", SegmentAllocator.class, MemorySegment.class));
            handle = MethodHandles.dropReturn(MethodHandles.filterArguments(handle, first++, allocatorAt));
        }
        for (int i = 0; i < signature.parameters().size(); i++) {
            CType type = signature.parameters().get(i);
            if (type.isStruct()) {
                handle = MethodHandles.filterArguments(handle, first + i, structAtAddress(type));
            }
        }
        return handle;
    }

    private static MethodHandle structAtAddress(CType type) {
        MethodHandle segmentAt =
                staticMethod(FfmMemory.class, "segmentAt", MemorySegment.class, long.class, long.class);
        return MethodHandles.insertArguments(segmentAt, 1, (long) type.words() * Long.BYTES);
    }

    private static MethodHandle staticMethod(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static FunctionDescriptor descriptor(Signature signature) {
        MemoryLayout[] parameters = new MemoryLayout[signature.parameters().size()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = layout(signature.parameters().get(i));
        }
        return signature.result() == CType.VOID
                ? FunctionDescriptor.ofVoid(parameters)
                : FunctionDescriptor.of(layout(signature.result()), parameters);
    }

    private static MemoryLayout layout(CType type) {
        return switch (type) {
            case INT -> ValueLayout.JAVA_INT;
            case LONG -> ValueLayout.JAVA_LONG;
            case FLOAT -> ValueLayout.JAVA_FLOAT;
            case DOUBLE -> ValueLayout.JAVA_DOUBLE;
            case COMPLEX -> MemoryLayout.structLayout(ValueLayout.JAVA_FLOAT, ValueLayout.JAVA_FLOAT);
            case DOUBLE_COMPLEX -> MemoryLayout.structLayout(ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE);
            case STRUCT24, STRUCT32, STRUCT64 ->
                MemoryLayout.structLayout(MemoryLayout.sequenceLayout(type.words(), ValueLayout.JAVA_LONG));
            case VOID -> throw new IllegalArgumentException("void is only a result");
        };
    }
}
