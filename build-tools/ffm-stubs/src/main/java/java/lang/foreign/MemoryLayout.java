package java.lang.foreign;

@SuppressWarnings("DoNotCallSuggester")
public interface MemoryLayout {
    static SequenceLayout sequenceLayout(long count, MemoryLayout element) {
        throw new AssertionError();
    }

    static StructLayout structLayout(MemoryLayout... members) {
        throw new AssertionError();
    }
}
