package java.lang.foreign;

import java.util.Optional;

@SuppressWarnings("DoNotCallSuggester")
public interface SymbolLookup {
    static SymbolLookup libraryLookup(String name, Arena arena) {
        throw new AssertionError();
    }

    Optional<MemorySegment> find(String name);
}
