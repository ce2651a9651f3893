package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.bitsOf;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.not;
import static jcuda.compat.ptx.internal.ir.Expressions.reinterpret;
import static org.apache.xbean.asm9.Opcodes.IADD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.math.Rounding;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.Instruction;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Operand.Name;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Type;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** Hands out one instruction's modifiers and operands. Any that nobody has asked for by the end is an error. */
final class Decoder {
    private static final List<String> ELEMENTS = List.of("x", "y", "z", "w", "r", "g", "b", "a");
    private static final Pattern NEEDS_GPU =
            Pattern.compile("b128|v8|rs|oob|[su][24]|u?e\\dm\\d.*|f32x2|.*cluster.*|async.*|mbarrier.*|bulk");

    private final CodeBuilder code;
    private final Instruction instruction;
    private final String opcode;
    private final List<String> modifiers = new ArrayList<>(4);
    private int operandsUsed;

    Decoder(CodeBuilder code, Instruction instruction) {
        this.code = code;
        this.instruction = instruction;
        Collections.addAll(modifiers, instruction.name().split("\\.", -1));
        opcode = modifiers.remove(0);
    }

    CodeBuilder code() {
        return code;
    }

    String opcode() {
        return opcode;
    }

    Location location() {
        return instruction.location();
    }

    boolean has(String modifier) {
        return modifiers.remove(modifier);
    }

    /** The empty text stands for none of them. */
    String anyOf(String... choices) {
        for (String choice : choices) {
            if (has(choice)) {
                return choice;
            }
        }
        return "";
    }

    String oneOf(String... choices) {
        String found = anyOf(choices);
        if (found.isEmpty()) {
            throw missing("one of ." + String.join(" .", choices));
        }
        return found;
    }

    /** Drops the modifiers that only tune a GPU. */
    void ignore(Predicate<String> hints) {
        modifiers.removeIf(hints);
    }

    /** One of {@link Rounding}'s modes, by the suffix "" or "i", or -1. */
    int rounding(String suffix) {
        List<String> names = suffix.isEmpty() ? List.of("rn", "rz", "rm", "rp") : List.of("rni", "rzi", "rmi", "rpi");
        for (int mode = Rounding.NEAREST; mode <= Rounding.UP; mode++) {
            if (has(names.get(mode))) {
                return mode;
            }
        }
        return -1;
    }

    /** The first state space among the modifiers. */
    Space space() {
        for (String modifier : modifiers) {
            Space space = Space.named(modifier);
            if (space != null && space != Space.REG) {
                modifiers.remove(modifier);
                return space;
            }
        }
        return Space.GENERIC;
    }

    @Nullable
    Type peekType() {
        for (String modifier : modifiers) {
            Type type = Type.named(modifier);
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    /** The next type among the modifiers. */
    Type type(Set<Type> allowed) {
        Type type = peekType();
        if (type == null || !allowed.contains(type)) {
            throw missing(type == null ? "a type" : "another type than " + type);
        }
        modifiers.remove(type.toString().substring(1));
        return type;
    }

    List<Variable> constants() {
        return instruction.scope().constants();
    }

    int operandCount() {
        return instruction.operands().size();
    }

    Operand operand(int index) {
        if (index >= operandCount()) {
            throw error("has too few operands");
        }
        operandsUsed = Math.max(operandsUsed, index + 1);
        return instruction.operands().get(index);
    }

    /** The elements of a vector, in braces or by a register's name. For any other operand, itself. */
    List<Operand> elements(Operand operand) {
        List<Operand> elements = operand instanceof Operand.Tuple tuple ? tuple.elements() : List.of(operand);
        if (operand instanceof Name name
                && find(name) instanceof Variable vector
                && vector.layout().lanes() > 1) {
            elements = ELEMENTS.subList(0, vector.layout().lanes()).stream()
                    .<Operand>map(element -> new Name(name.text() + "." + element, 0))
                    .toList();
        }
        return elements;
    }

    /** The same, if there are as many as this. For 0 there may be any number. */
    List<Operand> elements(int index, int lanes) {
        List<Operand> elements = elements(operand(index));
        if (lanes > 0 && elements.size() != lanes) {
            throw error("needs " + lanes + " elements, and has " + elements.size());
        }
        return elements;
    }

    @Nullable
    Symbol find(Name name) {
        return instruction.scope().find(name.text());
    }

    /** A value of fewer than 32 bits is extended by the type's sign. */
    Expression in(int index, Type type) {
        return in(operand(index), type, false);
    }

    /** With {@code wider}, it may be the low bits of a larger register, as in loads, stores and conversions. */
    Expression in(Operand operand, Type type, boolean wider) {
        Kind kind = Kind.of(type);
        Expression value;
        if (operand instanceof Operand.Literal literal) {
            long bits = type == Type.PRED ? (literal.bits() == 0 ? 0 : 1) : literal.bitsAs(type);
            value = new Expression.Constant(kind, bits);
        } else if (operand instanceof Operand.Negated negated && type == Type.PRED) {
            return not(in(negated.predicate(), type, false));
        } else if (operand instanceof Name name) {
            value = named(name, type, wider);
        } else {
            throw error("has a list or an address where a value belongs");
        }
        return type.bits() >= Integer.SIZE && value.kind() == kind
                ? value
                : reinterpret(extend(value, type, kind.asBits()), kind);
    }

    void out(int index, Type type, Expression value) {
        out(operand(index), type, value, false);
    }

    void out(Operand operand, Type type, Expression value, boolean wider) {
        Register register = operand instanceof Name name && name.offset() == 0 ? register(name) : null;
        if (register != null) {
            requireFit(register, type, wider);
            boolean grows = register.bits() > type.bits();
            code.assign(
                    register,
                    grows ? extend(bitsOf(value), type, register.kind().asBits()) : value);
        } else if (operand.equals(new Name("_", 0))) {
            code.keep(value);
        } else {
            throw error("needs a register for its result" + (operand instanceof Name n ? ", not " + n.text() : ""));
        }
    }

    /** Writes a result, and the predicate that may follow it after a bar. */
    void outWithPredicate(Type type, Expression value, Expression predicate) {
        if (operand(0) instanceof Operand.Pair pair) {
            Expression second = code.keep(predicate);
            out(pair.first(), type, value, false);
            out(pair.second(), Type.PRED, second, false);
        } else {
            out(0, type, value);
        }
    }

    @Nullable
    Register register(Name name) {
        String text = name.text();
        int dot = text.indexOf('.');
        Symbol symbol = instruction.scope().find(dot < 0 ? text : text.substring(0, dot));
        if (!(symbol instanceof Variable variable) || variable.space() != Space.REG) {
            return null;
        } else if (variable.layout().type() == Type.B128) {
            throw new UnsupportedException("registers of 128 bits");
        }
        int lanes = variable.layout().lanes();
        int element = dot < 0 ? -1 : ELEMENTS.indexOf(text.substring(dot + 1)) % 4;
        if (dot < 0 ? lanes > 1 : element < 0 || element >= lanes || lanes == 1) {
            throw error("cannot use " + text + " as one value");
        }
        return code.register(variable, dot < 0 ? text : text.substring(0, dot + 1) + element);
    }

    void finish() {
        if (!modifiers.isEmpty()) {
            refuseWhatNeedsGpu();
            throw error("cannot have ." + modifiers.get(0));
        } else if (operandsUsed < operandCount()) {
            throw error("has too many operands");
        }
    }

    PtxException error(String problem) {
        refuseWhatNeedsGpu();
        return PtxException.at(location().ptxLine(), instruction.name() + " " + problem);
    }

    private PtxException missing(String what) {
        return error("needs " + what);
    }

    private void refuseWhatNeedsGpu() {
        for (String modifier : modifiers) {
            if (NEEDS_GPU.matcher(modifier).matches()) {
                throw new UnsupportedException("the modifier ." + modifier);
            }
        }
    }

    private Expression named(Name name, Type type, boolean wider) {
        Register register = register(name);
        if (register != null) {
            requireFit(register, type, wider);
            Kind kind = register.bits() == type.bits()
                    ? Kind.of(type)
                    : register.kind().asBits();
            register.noteUseAs(kind);
            Expression value = new Expression.Read(register, kind);
            return name.offset() == 0 ? value : apply(IADD, value, name.offset());
        }
        Symbol symbol = find(name);
        Expression value = symbol instanceof Variable || symbol instanceof Routine
                ? apply(IADD, code.addressOf(symbol), name.offset())
                : SpecialRegisters.read(name.text(), code);
        if (value == null || type.isFloat() || type == Type.PRED) {
            throw error(value == null ? "uses " + name.text() + ", which is not declared" : "needs a " + type);
        }
        return value;
    }

    private void requireFit(Register register, Type type, boolean wider) {
        if (register.bits() != type.bits() && !(wider && register.bits() > type.bits())) {
            String size = register.bits() == 1 ? "a predicate" : "a register of " + register.bits() + " bits";
            throw error("has " + size + " where " + type + " belongs");
        }
    }
}
