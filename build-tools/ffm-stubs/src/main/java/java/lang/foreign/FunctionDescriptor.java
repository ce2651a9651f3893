package java.lang.foreign;

@SuppressWarnings("DoNotCallSuggester")
public interface FunctionDescriptor {
    static FunctionDescriptor of(MemoryLayout result, MemoryLayout... parameters) {
        throw new AssertionError();
    }

    static FunctionDescriptor ofVoid(MemoryLayout... parameters) {
        throw new AssertionError();
    }
}
