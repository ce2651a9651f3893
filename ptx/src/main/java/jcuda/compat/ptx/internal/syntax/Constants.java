package jcuda.compat.ptx.internal.syntax;

import java.util.List;
import jcuda.compat.ptx.internal.syntax.Operand.Literal;

/** Reads and evaluates constant expressions, which have C's operators. */
final class Constants {
    /** From the weakest to the strongest. */
    private static final List<List<String>> OPERATORS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("==", "!="),
            List.of("<", ">", "<=", ">="),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final int WARP_SIZE = 32;

    private final Lexer lexer;

    Constants(Lexer lexer) {
        this.lexer = lexer;
    }

    Literal expression() {
        Literal value = operations(0);
        if (!lexer.is("?")) {
            return value;
        }
        lexer.open("?");
        Literal then = expression();
        lexer.expect(":");
        Literal otherwise = expression();
        lexer.closeUnmarked();
        return value.value() != 0 ? then : otherwise;
    }

    long integer() {
        return whole(expression());
    }

    /** One number without operators, as directives have them. */
    long count(String what, long max) {
        long value = whole(term());
        if (value < 0 || value > max) {
            throw lexer.error(what + " is " + Long.toUnsignedString(value) + ", and the limit is " + max);
        }
        return value;
    }

    private Literal operations(int weakest) {
        Literal value = term();
        for (int strength = strength(); strength >= weakest; strength = strength()) {
            value = apply(lexer.next(), value, operations(strength + 1));
        }
        return value;
    }

    private int strength() {
        if (lexer.token() == Lexer.Token.PUNCTUATION
                && ",;]}".indexOf(lexer.text().charAt(0)) < 0) {
            for (int strength = 0; strength < OPERATORS.size(); strength++) {
                if (OPERATORS.get(strength).contains(lexer.text())) {
                    return strength;
                }
            }
        }
        return -1;
    }

    private Literal term() {
        if (lexer.token() == Lexer.Token.NUMBER) {
            return number();
        } else if (lexer.skip("WARP_SZ")) {
            return of(WARP_SIZE);
        } else if (lexer.is("(")) {
            lexer.open("(");
            boolean cast = lexer.skip(".s64") || lexer.skip(".u64");
            if (cast) {
                lexer.expect(")");
            }
            Literal value = cast ? term() : expression();
            if (!cast) {
                lexer.expect(")");
            }
            lexer.closeUnmarked();
            return value;
        }
        String operator = lexer.text();
        if (!lexer.is("-") && !lexer.is("+") && !lexer.is("!") && !lexer.is("~")) {
            throw lexer.unexpected("a number");
        }
        lexer.open(operator);
        Literal value = term();
        lexer.closeUnmarked();
        return switch (operator) {
            case "-" ->
                value.type() == Type.S64
                        ? of(-value.bits())
                        : new Literal(value.bits() ^ 1L << (value.type().bits() - 1), value.type());
            case "!" -> of(whole(value) == 0);
            case "~" -> of(~whole(value));
            default -> value;
        };
    }

    private Literal number() {
        String text = lexer.text();
        String digits = text.endsWith("U") ? text.substring(0, text.length() - 1) : text;
        char base = digits.length() > 2 && digits.charAt(0) == '0' ? Character.toLowerCase(digits.charAt(1)) : ' ';
        Literal value;
        try {
            value = switch (base) {
                case 'f' -> new Literal(Integer.parseUnsignedInt(digits.substring(2), 16), Type.F32);
                case 'd' -> new Literal(Long.parseUnsignedLong(digits.substring(2), 16), Type.F64);
                case 'x' -> of(Long.parseUnsignedLong(digits.substring(2), 16));
                case 'b' -> of(Long.parseUnsignedLong(digits.substring(2), 2));
                default ->
                    digits.contains(".") || digits.contains("e") || digits.contains("E")
                            ? of(Double.parseDouble(digits))
                            : of(Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10));
            };
        } catch (NumberFormatException e) {
            throw lexer.unexpected("a number of at most 64 bits");
        }
        lexer.next();
        return value;
    }

    private Literal apply(String operator, Literal left, Literal right) {
        boolean real = left.type() != Type.S64 || right.type() != Type.S64;
        int order = real ? Double.compare(left.value(), right.value()) : Long.compare(left.bits(), right.bits());
        return switch (operator) {
            case "+" -> real ? of(left.value() + right.value()) : of(left.bits() + right.bits());
            case "-" -> real ? of(left.value() - right.value()) : of(left.bits() - right.bits());
            case "*" -> real ? of(left.value() * right.value()) : of(left.bits() * right.bits());
            case "/" -> real ? of(left.value() / right.value()) : of(left.bits() / divisor(right));
            case "%" -> of(Long.remainderUnsigned(whole(left), divisor(right)));
            case "<<" -> of(whole(left) << whole(right));
            case ">>" -> of(whole(left) >> whole(right));
            case "&" -> of(whole(left) & whole(right));
            case "^" -> of(whole(left) ^ whole(right));
            case "|" -> of(whole(left) | whole(right));
            case "&&" -> of(whole(left) != 0 && whole(right) != 0);
            case "||" -> of(whole(left) != 0 || whole(right) != 0);
            case "==" -> of(order == 0);
            case "!=" -> of(order != 0);
            case "<" -> of(order < 0);
            case ">" -> of(order > 0);
            case "<=" -> of(order <= 0);
            default -> of(order >= 0);
        };
    }

    private long divisor(Literal value) {
        if (whole(value) == 0) {
            throw lexer.error("a constant is divided by zero");
        }
        return value.bits();
    }

    private long whole(Literal value) {
        if (value.type() != Type.S64) {
            throw lexer.error("expected a whole number, but found " + value.value());
        }
        return value.bits();
    }

    private static Literal of(long value) {
        return new Literal(value, Type.S64);
    }

    private static Literal of(double value) {
        return new Literal(Double.doubleToRawLongBits(value), Type.F64);
    }

    private static Literal of(boolean value) {
        return of(value ? 1 : 0);
    }
}
