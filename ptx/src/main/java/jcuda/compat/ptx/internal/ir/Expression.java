package jcuda.compat.ptx.internal.ir;

import java.lang.reflect.Method;
import java.util.List;
import jcuda.compat.ptx.internal.syntax.Symbol;

/** A value to compute. */
public sealed interface Expression {
    Kind kind();

    default List<Expression> operands() {
        return List.of();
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

    /** What the last stop has left for the thread. */
    record Received(Slot slot) implements Expression {
        @Override
        public Kind kind() {
            return Kind.LONG;
        }
    }
}
