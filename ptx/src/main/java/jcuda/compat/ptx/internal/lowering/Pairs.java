package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.IUSHR;

import java.util.List;
import java.util.function.Function;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.syntax.Type;

/** The types that hold two values of 16 bits. */
final class Pairs {
    private Pairs() {}

    /** Applies an operation to the low values and to the high ones. For any other type it applies it once. */
    static Expression each(Type type, List<Expression> operands, Function<List<Expression>, Expression> operation) {
        if (!type.isPair()) {
            return operation.apply(operands);
        }
        return pack(operation.apply(elements(type, operands, 0)), operation.apply(elements(type, operands, 1)));
    }

    static List<Expression> elements(Type type, List<Expression> operands, int index) {
        return operands.stream()
                .map(pair -> extend(apply(IUSHR, pair, (long) index * Short.SIZE), type.element(), Kind.INT))
                .toList();
    }

    static Expression pack(Expression low, Expression high) {
        return apply(IOR, extend(low, Type.U16, Kind.INT), apply(ISHL, high, Short.SIZE));
    }
}
