package java.lang.foreign;

import java.lang.invoke.MethodHandle;

@SuppressWarnings("DoNotCallSuggester")
public interface Linker {
    interface Option {
        static Option critical(boolean allowHeapAccess) {
            throw new AssertionError();
        }
    }

    static Linker nativeLinker() {
        throw new AssertionError();
    }

    SymbolLookup defaultLookup();

    MethodHandle downcallHandle(MemorySegment address, FunctionDescriptor function, Option... options);

    MemorySegment upcallStub(MethodHandle target, FunctionDescriptor function, Arena arena, Option... options);
}
