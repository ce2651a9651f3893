package jcuda.compat.ptx.internal.syntax;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import jcuda.compat.ptx.internal.syntax.Operand.Literal;

/** Reads the declarations of variables, with their initial values. */
final class Declarations {
    private static final long MAX_BYTES = 1L << 40;
    private static final int MAX_ALIGNMENT = 1 << 20;

    /** Braces may skip any number of zeros, so the size of the text does not bound that of the values. */
    private static final int MAX_INITIAL_BYTES = 256 << 20;

    private final Lexer lexer;
    private final Constants constants;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<InitialValue.Address> addresses = new ArrayList<>();
    private long initialBytes;

    Declarations(Lexer lexer) {
        this.lexer = lexer;
        this.constants = new Constants(lexer);
    }

    boolean isAtOne() {
        return lexer.token() == Lexer.Token.DIRECTIVE
                && Space.named(lexer.text().substring(1)) != null;
    }

    /** Reads a statement that declares one or more. */
    List<Variable> statement(Scope scope, Linkage linkage) {
        Variable.Layout layout = layout();
        List<Variable> declared = new ArrayList<>();
        do {
            declared.add(variable(scope, layout, linkage));
        } while (lexer.skip(","));
        lexer.expect(";");
        return declared;
    }

    /** Reads the parameters or the results of a function, if it has a list of them. */
    List<Variable> parameters(Scope scope) {
        List<Variable> declared = new ArrayList<>();
        if (lexer.skip("(") && !lexer.skip(")")) {
            do {
                if (!lexer.is(".param") && !lexer.is(".reg")) {
                    throw lexer.unexpected(".param or .reg");
                }
                declared.add(variable(scope, layout(), Linkage.PRIVATE));
            } while (lexer.skip(","));
            lexer.expect(")");
        }
        return declared;
    }

    private Variable.Layout layout() {
        Space space = Objects.requireNonNull(Space.named(lexer.next().substring(1)));
        Type type = null;
        int lanes = 1;
        int alignment = 0;
        boolean managed = false;
        boolean ofPointee = false;
        while (lexer.token() == Lexer.Token.DIRECTIVE) {
            String word = lexer.next().substring(1);
            switch (word) {
                case "align" -> {
                    int given = alignment();
                    alignment = ofPointee ? alignment : given;
                }
                case "v2", "v4" -> lanes = word.charAt(1) - '0';
                case "ptr" -> ofPointee = true;
                case "attribute" -> {
                    lexer.expect("(");
                    lexer.expect(".managed");
                    lexer.expect(")");
                    managed = true;
                }
                default -> {
                    if (type == null && Type.named(word) != null) {
                        type = Type.named(word);
                    } else if (!ofPointee || Space.named(word) == null) {
                        throw lexer.error("." + word + " has no meaning in this declaration");
                    }
                }
            }
        }
        if (type == null) {
            throw lexer.unexpected("a type");
        }
        return new Variable.Layout(space, type, lanes, Math.max(alignment, type.bytes() * lanes), managed);
    }

    private int alignment() {
        int alignment = (int) constants.count("the alignment", MAX_ALIGNMENT);
        if (Integer.bitCount(alignment) != 1) {
            throw lexer.error("the alignment " + alignment + " is no power of two");
        }
        return alignment;
    }

    private Variable variable(Scope scope, Variable.Layout layout, Linkage linkage) {
        int line = lexer.line();
        String name = lexer.take(Lexer.Token.WORD, "a name");
        long size = (long) layout.type().bytes() * layout.lanes();
        if (layout.space() == Space.REG && lexer.skip("<")) {
            Variable run = new Variable(name, layout, linkage, size, InitialValue.NONE, line);
            scope.addRun(run, constants.count("the number of registers", Integer.MAX_VALUE));
            lexer.expect(">");
            return run;
        }
        List<Long> sizes = sizesOfLevels(layout);
        size = sizes.get(0);
        InitialValue value = InitialValue.NONE;
        if (lexer.skip("=")) {
            if (layout.space() != Space.GLOBAL && layout.space() != Space.CONST) {
                throw lexer.error("a variable in " + layout.space() + " memory cannot have an initial value");
            }
            bytes.reset();
            addresses.clear();
            values(scope, layout.type(), sizes);
            value = new InitialValue(bytes.toByteArray(), List.copyOf(addresses));
            size = size == 0 ? bytes.size() : size;
        }
        Variable variable = new Variable(name, layout, linkage, size, value, line);
        if (!name.equals("_")) {
            scope.add(variable, line);
        }
        return variable;
    }

    /** The bytes of the whole, of a row and so on, down to those of one number. */
    private List<Long> sizesOfLevels(Variable.Layout layout) {
        Deque<Long> lengths = new ArrayDeque<>();
        while (layout.space() != Space.REG && lengths.size() < Lexer.MAX_NESTING && lexer.skip("[")) {
            lengths.push(lexer.is("]") ? 0 : constants.integer());
            lexer.expect("]");
        }
        if (layout.lanes() > 1) {
            lengths.push((long) layout.lanes());
        }
        Deque<Long> sizes = new ArrayDeque<>(List.of((long) layout.type().bytes()));
        for (long length : lengths) {
            if (length < 0 || length > MAX_BYTES / Math.max(sizes.getFirst(), 1)) {
                throw lexer.error("an array has more than " + MAX_BYTES + " bytes");
            }
            sizes.push(sizes.getFirst() * length);
        }
        return List.copyOf(sizes);
    }

    private void values(Scope scope, Type type, List<Long> sizes) {
        if (!lexer.is("{")) {
            value(scope, type);
            return;
        }
        int start = bytes.size();
        boolean ofRows = sizes.size() > 2;
        lexer.open("{");
        while (!lexer.is("}")) {
            long rowEnd = ofRows && lexer.is("{") ? bytes.size() + sizes.get(1) : 0;
            values(scope, type, sizes.subList(Math.min(1, sizes.size() - 1), sizes.size()));
            append(0, rowEnd - bytes.size());
            if (sizes.get(0) > 0 && bytes.size() - start > sizes.get(0)) {
                throw lexer.error("there are more initial values than elements");
            } else if (!lexer.skip(",")) {
                break;
            }
        }
        lexer.close("}");
    }

    /** A mask in front, as in {@code 0xFF00(name)}, picks one byte. */
    private void value(Scope scope, Type type) {
        if (isAtAddress()) {
            address(scope, type, 0);
            return;
        }
        Literal value = constants.expression();
        if (!lexer.skip("(")) {
            append(value.bitsAs(type), type.bytes());
            return;
        }
        int shift = Long.numberOfTrailingZeros(value.bits());
        if (isAtAddress()) {
            address(scope, type, shift);
        } else {
            append((constants.integer() & value.bits()) >>> shift, type.bytes());
        }
        lexer.expect(")");
    }

    private boolean isAtAddress() {
        return lexer.token() == Lexer.Token.WORD && !lexer.is("WARP_SZ");
    }

    private void address(Scope scope, Type type, int shift) {
        String name = lexer.next();
        if (name.equals("generic") && lexer.skip("(")) {
            name = lexer.take(Lexer.Token.WORD, "a name");
            lexer.expect(")");
        }
        Symbol symbol = scope.find(name);
        if (!(symbol instanceof Routine
                || (symbol instanceof Variable other
                        && (other.space() == Space.GLOBAL || other.space() == Space.CONST)))) {
            throw lexer.error(name + " is no function, and no variable in global or constant memory");
        }
        long addend = lexer.is("+") || lexer.is("-") ? constants.integer() : 0;
        addresses.add(new InitialValue.Address(bytes.size(), type.bytes(), symbol, addend, shift));
        append(0, type.bytes());
    }

    private void append(long value, long count) {
        initialBytes += Math.max(count, 0);
        if (initialBytes > MAX_INITIAL_BYTES) {
            throw lexer.error("the initial values have more than " + (MAX_INITIAL_BYTES >> 20) + " MiB");
        }
        for (int i = 0; i < count; i++) {
            bytes.write(i < Long.BYTES ? (int) (value >>> (i * Byte.SIZE)) : 0);
        }
    }
}
