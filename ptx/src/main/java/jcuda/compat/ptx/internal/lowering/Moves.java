package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.bitsOf;
import static jcuda.compat.ptx.internal.ir.Expressions.call;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.not;
import static jcuda.compat.ptx.internal.ir.Expressions.operation;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPLT;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.ISUB;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.NOP;

import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.GenericAddresses;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Type;
import jcuda.compat.ptx.internal.syntax.Variable;

/** Moving values between registers, and addresses between state spaces. */
final class Moves {
    private Moves() {}

    static void lower(Decoder decoder) {
        switch (decoder.opcode()) {
            case "cvta" -> convertAddress(decoder);
            case "isspacep" -> decoder.out(0, Type.PRED, isIn(decoder, spaceOf(decoder), decoder.in(1, Type.U64)));
            default -> move(decoder);
        }
    }

    static int lanesOf(Decoder decoder) {
        return decoder.has("v2") ? 2 : decoder.has("v4") ? 4 : 1;
    }

    /** Constant memory has no window of its own, so each of its variables is tried. */
    private static Expression isIn(Decoder decoder, Space space, Expression address) {
        Expression inWindow = call(GenericAddresses.class, "isIn", address, constant(GenericAddresses.windowOf(space)));
        if (space != Space.GLOBAL && space != Space.CONST) {
            return inWindow;
        }
        Expression isConstant = constant(0);
        for (Variable variable : decoder.constants()) {
            Expression offset = apply(ISUB, address, decoder.code().addressOf(variable));
            Expression within = Comparisons.ofIntegers(IF_ICMPLT, Type.U64, offset, constant(variable.bytes()));
            isConstant = decoder.code().keep(apply(IOR, isConstant, within));
        }
        return space == Space.CONST ? isConstant : apply(IAND, inWindow, not(isConstant));
    }

    private static void move(Decoder decoder) {
        int lanes = lanesOf(decoder);
        Type type = decoder.type(lanes == 1 ? Types.MOVED : Types.STORED);
        List<Operand> targets = decoder.elements(0, lanes == 1 ? 0 : lanes);
        List<Operand> sources = decoder.elements(1, lanes == 1 ? 0 : lanes);
        if (targets.size() == 1) {
            Expression value =
                    sources.size() == 1 ? decoder.in(sources.get(0), type, false) : packed(decoder, type, sources);
            decoder.out(targets.get(0), type, value, false);
        } else if (lanes > 1) {
            List<Expression> values = sources.stream()
                    .map(source -> decoder.code().keep(decoder.in(source, type, false)))
                    .toList();
            for (int i = 0; i < lanes; i++) {
                decoder.out(targets.get(i), type, values.get(i), false);
            }
        } else {
            Type part = partOf(decoder, type, targets.size());
            Expression whole = bitsOf(decoder.in(1, type));
            for (int i = 0; i < targets.size(); i++) {
                decoder.out(targets.get(i), part, toInt(apply(IUSHR, whole, (long) i * part.bits())), false);
            }
        }
    }

    private static Expression packed(Decoder decoder, Type type, List<Operand> sources) {
        Type part = partOf(decoder, type, sources.size());
        Kind kind = Kind.ofBits(type.bits());
        Expression whole = new Expression.Constant(kind, 0);
        for (int i = 0; i < sources.size(); i++) {
            Expression bits = extend(decoder.in(sources.get(i), part, false), Type.U32, kind);
            whole = apply(IOR, whole, apply(ISHL, bits, (long) i * part.bits()));
        }
        return whole;
    }

    private static Type partOf(Decoder decoder, Type whole, int count) {
        Type part = count == 2 || count == 4 ? Type.named("b" + whole.bits() / count) : null;
        if (part == null) {
            throw decoder.error("cannot divide " + whole + " into " + count + " parts");
        }
        return part;
    }

    private static void convertAddress(Decoder decoder) {
        long window = GenericAddresses.windowOf(spaceOf(decoder));
        if (decoder.type(Set.of(Type.U32, Type.U64)) == Type.U32) {
            throw decoder.error("is for addresses of 32 bits, and this process has 64");
        }
        Expression address = decoder.in(1, Type.U64);
        int opcode = decoder.has("to") ? ISUB : IADD;
        decoder.out(0, Type.U64, window == 0 ? operation(NOP, Kind.LONG, address) : apply(opcode, address, window));
    }

    private static Space spaceOf(Decoder decoder) {
        Space space = decoder.space();
        if (space == Space.GENERIC) {
            throw decoder.error("needs a state space");
        }
        return space;
    }
}
