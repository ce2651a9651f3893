package jcuda.compat.internal.facade;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.compat.CudaCallException;
import jcuda.compat.internal.kernel.signature.CppType;
import jcuda.compat.internal.kernel.signature.DeclaredType;
import jcuda.compat.internal.kernel.signature.MangledName;
import jcuda.compat.internal.kernel.signature.PtxEntries;
import org.jspecify.annotations.Nullable;

/** Finds the symbols of a module's kernels and variables by their names in C++, and tells their declared types. */
public final class Symbols {
    /** A cubin has a section for each function. */
    private static final Pattern SECTION = Pattern.compile("\\.text\\.(_Z\\w+)");

    private final PtxEntries entries;
    private final List<String> functions;
    private final @Nullable Compilation source;
    private final Map<String, Optional<Compilation.Declaration>> declarations = new ConcurrentHashMap<>();

    private Symbols(PtxEntries entries, List<String> functions, @Nullable Compilation source) {
        this.entries = entries;
        this.functions = functions;
        this.source = source;
    }

    public static Symbols of(PtxEntries entries) {
        return new Symbols(entries, List.copyOf(entries.symbols()), null);
    }

    public static Symbols of(byte[] image) {
        return of(image, null);
    }

    public static Symbols of(Compilation source, Compilation.Result result) {
        Symbols symbols = of(result.image(), source);
        result.declarations().forEach((name, declaration) -> symbols.declarations.put(name, Optional.of(declaration)));
        return symbols;
    }

    /** The symbols that the name of a kernel may stand for. Several are overloads. */
    public List<String> ofKernel(String name) {
        Optional<Compilation.Declaration> listed = declarations.getOrDefault(name, Optional.empty());
        if (listed.isPresent() || functions.contains(name)) {
            return List.of(listed.map(Compilation.Declaration::symbol).orElse(name));
        }
        List<String> matches = functions.stream()
                .filter(symbol -> MangledName.read(symbol)
                        .filter(function -> function.isWritten(name))
                        .isPresent())
                .sorted()
                .toList();
        return matches.isEmpty()
                ? List.of(
                        declarationOf(name).map(Compilation.Declaration::symbol).orElse(name))
                : matches;
    }

    /** Takes the best source there is: the compiler, then the mangled name, then PTX. */
    public Optional<List<DeclaredType>> parametersOf(String name, String symbol) {
        Optional<MangledName> mangled = MangledName.read(symbol);
        return (mangled.isPresent() ? declarations.getOrDefault(name, Optional.empty()) : declarationOf(name))
                .flatMap(Compilation.Declaration::pointer)
                .map(CppType::target)
                .filter(type -> type.form() == CppType.Form.FUNCTION)
                .map(CppType::parts)
                .or(() -> mangled.map(MangledName::parameters))
                .map(DeclaredType::ofAll)
                .or(() -> entries.parametersOf(symbol));
    }

    public String ofVariable(String name) {
        return declarationOf(name).map(Compilation.Declaration::symbol).orElseGet(() -> MangledName.ofVariable(name));
    }

    /** The type of a variable's address. */
    public DeclaredType pointerTo(String variable) {
        return declarationOf(variable)
                .flatMap(Compilation.Declaration::pointer)
                .map(DeclaredType::of)
                .orElse(DeclaredType.UNKNOWN);
    }

    public boolean hasSource() {
        return source != null;
    }

    /** For a name that was not listed, the compiler reads the source once more. */
    private Optional<Compilation.Declaration> declarationOf(String name) {
        Optional<Compilation.Declaration> known = declarations.get(name);
        if (known == null) {
            try {
                known = Optional.ofNullable(source).map(compilation -> compilation.lookUp(name));
            } catch (CudaCallException notANameOfCpp) {
                known = Optional.empty();
            }
            declarations.put(name, known);
        }
        return known;
    }

    private static Symbols of(byte[] image, @Nullable Compilation source) {
        String text = new String(image, StandardCharsets.ISO_8859_1);
        PtxEntries entries = PtxEntries.of(text);
        Stream<String> sections = SECTION.matcher(text).results().map(section -> section.group(1));
        return new Symbols(
                entries,
                Stream.concat(entries.symbols().stream(), sections).distinct().toList(),
                source);
    }
}
