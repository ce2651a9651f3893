package jcuda.compat.ptx.internal.ir;

import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IMUL;

import java.lang.reflect.Method;
import java.util.List;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Type;

/** A value to compute. */
public sealed interface Expression {
    Kind kind();

    default List<Expression> operands() {
        return List.of();
    }

    /** The same operation on other operands. */
    default Expression with(List<Expression> others) {
        if (this instanceof Operation operation) {
            return new Operation(operation.opcode, kind(), others);
        } else if (this instanceof Call call) {
            return new Call(call.method, kind(), others);
        } else if (this instanceof Choice choice) {
            return new Choice(choice.jump, kind(), others);
        } else if (this instanceof Element element) {
            return new Element(element.array, others.get(0), element.scale, element.signed);
        }
        return this instanceof Access access ? new Access(access.site, kind(), others) : this;
    }

    /** A number, by its bits. */
    record Constant(Kind kind, long bits) implements Expression {}

    /** A register's bits, as a value of this kind. */
    record Read(Register register, Kind kind) implements Expression {}

    /** One instruction of the JVM. {@code NOP} marks its operand as a pointer to global memory. */
    record Operation(int opcode, Kind kind, List<Expression> operands) implements Expression {}

    /** A call of a static method. */
    record Call(Method method, Kind kind, List<Expression> operands) implements Expression {}

    /** Compares two ints with a jump of the JVM, and gives the third operand if that holds, else the fourth. */
    record Choice(int jump, Kind kind, List<Expression> operands) implements Expression {}

    /** One of the launch's values. */
    record Given(Special special) implements Expression {
        @Override
        public Kind kind() {
            return Kind.INT;
        }
    }

    /** The address of a variable in its state space, or that of a function. */
    record AddressOf(Symbol symbol) implements Expression {
        @Override
        public Kind kind() {
            return Kind.LONG;
        }
    }

    /** The bits of a kernel's parameter at a fixed offset, which is a multiple of their size. */
    record Parameter(int offset, Kind kind) implements Expression {}

    /**
     * A load, a store or an atomic update. A value is an int or a long, extended with zeros.
     *
     * @param operands the address without the site's offset, and then the values
     */
    record Access(Site site, Kind kind, List<Expression> operands) implements Expression {}

    /**
     * The address {@code array + index * scale}.
     *
     * @param array a {@link Parameter} or an {@link AddressOf}
     * @param index an int
     */
    record Element(Expression array, Expression index, int scale, boolean signed) implements Expression {
        @Override
        public Kind kind() {
            return Kind.LONG;
        }

        @Override
        public List<Expression> operands() {
            return List.of(index);
        }

        /** The same value, in plain operations. */
        public Expression address() {
            Expression offset = Expressions.extend(index, signed ? Type.S32 : Type.U32, Kind.LONG);
            return Expressions.apply(IADD, array, Expressions.apply(IMUL, offset, scale));
        }
    }

    /** What the last stop has left for the thread. */
    record Received(Slot slot) implements Expression {
        @Override
        public Kind kind() {
            return Kind.LONG;
        }
    }
}
