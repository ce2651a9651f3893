package jcuda.compat.internal.kernel.signature;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads one mangled name, by the grammar in section 5.1 of the Itanium C++ ABI. */
final class NameReader {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_DIGITS = 5;

    private static final Map<String, String> BUILT_IN = Map.ofEntries(
            entry("v", "void"),
            entry("b", "bool"),
            entry("c", "char"),
            entry("a", "signed char"),
            entry("h", "unsigned char"),
            entry("s", "short"),
            entry("t", "unsigned short"),
            entry("i", "int"),
            entry("j", "unsigned int"),
            entry("l", "long"),
            entry("m", "unsigned long"),
            entry("x", "long long"),
            entry("y", "unsigned long long"),
            entry("n", "__int128"),
            entry("o", "unsigned __int128"),
            entry("f", "float"),
            entry("d", "double"),
            entry("w", "wchar_t"),
            entry("Du", "char8_t"),
            entry("Ds", "char16_t"),
            entry("Di", "char32_t"),
            entry("Dn", "nullptr_t"));

    private final String symbol;

    /** What {@code S_}, {@code S0_} and so on stand for: each type and prefix so far, but for the built-in types. */
    private final List<CppType> substitutions = new ArrayList<>();

    /** What {@code T_}, {@code T0_} and so on stand for. */
    private List<CppType> ofFunction = List.of();

    /** Those that the name which was read last ends with. */
    private List<CppType> lastArguments = List.of();

    private int position;
    private int depth;

    NameReader(String symbol) {
        this.symbol = symbol;
    }

    MangledName function() {
        require(take("_Z"));
        CppType name = name();
        ofFunction = lastArguments;
        // Only a template's symbol has the type of the result.
        if (!ofFunction.isEmpty()) {
            type();
        }
        List<CppType> parameters = new ArrayList<>();
        do {
            addParameter(parameters);
        } while (position < symbol.length());
        return new MangledName(name.text(), ofFunction, parameters);
    }

    private void addParameter(List<CppType> parameters) {
        CppType type = type();
        if (type.form() == CppType.Form.PACK) {
            parameters.addAll(type.parts());
        } else if (!type.text().equals("void")) {
            parameters.add(type);
        }
    }

    private CppType type() {
        for (int length = 1; length <= 2 && position + length <= symbol.length(); length++) {
            String builtIn = BUILT_IN.get(symbol.substring(position, position + length));
            if (builtIn != null) {
                position += length;
                return CppType.named(builtIn);
            }
        }
        if (peek() == 'S' && !symbol.startsWith("St", position)) {
            CppType earlier = substitution();
            return peek() == 'I' ? remembered(withArguments(earlier)) : earlier;
        }
        return remembered(nested(this::compoundType));
    }

    private CppType compoundType() {
        if (takeQualifiers() || take("Dp")) {
            return type();
        } else if (take("P") || take("R") || take("O")) {
            CppType target = type();
            return target.form() == CppType.Form.PACK
                    ? CppType.pack(
                            target.parts().stream().map(CppType::pointerTo).toList())
                    : CppType.pointerTo(target);
        } else if (take("A")) {
            while (Character.isDigit(peek())) {
                position++;
            }
            require(take("_"));
            return CppType.arrayOf(type());
        } else if (take("F")) {
            return functionType();
        } else if (peek() == 'T') {
            CppType argument = templateParameter();
            return peek() == 'I' ? withArguments(remembered(argument)) : argument;
        }
        return name();
    }

    private CppType functionType() {
        // This marks extern "C".
        take("Y");
        type();
        List<CppType> parameters = new ArrayList<>();
        while (!take("E")) {
            addParameter(parameters);
        }
        return CppType.function(parameters);
    }

    /** The whole name is not remembered here, since that of a function never is. */
    private CppType name() {
        if (!take("N")) {
            CppType name = CppType.named((take("St") ? "std::" : "") + identifier());
            return peek() == 'I' ? withArguments(remembered(name)) : name;
        }
        CppType prefix = firstComponent();
        while (!take("E")) {
            prefix = peek() == 'I' ? withArguments(prefix) : CppType.named(prefix.text() + "::" + identifier());
            if (peek() != 'E') {
                remembered(prefix);
            }
        }
        return prefix;
    }

    private CppType firstComponent() {
        if (take("St")) {
            return CppType.named("std");
        } else if (peek() == 'S') {
            return substitution();
        }
        return remembered(peek() == 'T' ? templateParameter() : CppType.named(identifier()));
    }

    private String identifier() {
        // This marks a static function.
        take("L");
        int length = number(10);
        require(length > 0 && position + length <= symbol.length());
        position += length;
        lastArguments = List.of();
        return symbol.substring(position - length, position);
    }

    private CppType withArguments(CppType template) {
        require(take("I"));
        List<CppType> arguments = nested(this::arguments);
        lastArguments = arguments;
        return CppType.named(template.text() + "<" + CppType.joined(arguments) + ">");
    }

    private List<CppType> arguments() {
        List<CppType> arguments = new ArrayList<>();
        while (!take("E")) {
            if (take("J")) {
                arguments.add(CppType.pack(nested(this::arguments)));
            } else {
                arguments.add(take("L") ? literal() : type());
            }
        }
        return arguments;
    }

    private CppType literal() {
        boolean truth = type().text().equals("bool");
        int end = symbol.indexOf('E', position);
        require(end >= 0);
        String value = symbol.substring(position, end).replace('n', '-');
        position = end + 1;
        return CppType.named(truth ? String.valueOf(!value.equals("0")) : value);
    }

    private CppType substitution() {
        require(take("S"));
        return referenced(substitutions, 36);
    }

    private CppType templateParameter() {
        require(take("T"));
        return referenced(ofFunction, 10);
    }

    /** The first entry has no number, and the second has 0. */
    private CppType referenced(List<CppType> entries, int radix) {
        int index = peek() == '_' ? 0 : number(radix) + 1;
        require(take("_") && index < entries.size());
        return entries.get(index);
    }

    private int number(int radix) {
        int start = position;
        while (Character.digit(peek(), radix) >= 0 && !Character.isLowerCase(peek())) {
            position++;
        }
        require(position > start && position - start <= MAX_DIGITS);
        return Integer.parseInt(symbol, start, position, radix);
    }

    /** All qualifiers of a type count as one step. */
    private boolean takeQualifiers() {
        int start = position;
        while ("rVK".indexOf(peek()) >= 0) {
            position++;
        }
        return position > start;
    }

    private CppType remembered(CppType type) {
        substitutions.add(type);
        return type;
    }

    private <T> T nested(Supplier<T> reader) {
        require(++depth <= MAX_DEPTH);
        T read = reader.get();
        depth--;
        return read;
    }

    private char peek() {
        return position < symbol.length() ? symbol.charAt(position) : '\0';
    }

    private boolean take(String expected) {
        boolean found = symbol.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new UnreadableNameException();
        }
    }
}
