package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.GOTO;
import static org.apache.xbean.asm9.Opcodes.I2L;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IALOAD;
import static org.apache.xbean.asm9.Opcodes.IFEQ;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPEQ;
import static org.apache.xbean.asm9.Opcodes.LALOAD;
import static org.apache.xbean.asm9.Opcodes.NOP;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.grid.Subprogram;
import jcuda.compat.ptx.internal.grid.Variant;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Special;
import jcuda.compat.ptx.internal.syntax.Symbol;
import org.apache.xbean.asm9.Label;

/** Writes the code that leaves an expression's value on the stack. */
final class ExpressionWriter {
    private final Emitter out;
    private final Subprogram function;
    private final Invariants invariants;
    private final AccessWriter accesses;
    private final boolean linear;
    private final Map<Register, Integer> locals = new HashMap<>();

    ExpressionWriter(Emitter out, Subprogram function, Invariants invariants, Variant variant) {
        this.out = out;
        this.function = function;
        this.invariants = invariants;
        this.accesses = new AccessWriter(out, function, invariants, this::write, variant.checked());
        this.linear = variant.linear();
    }

    AccessWriter accesses() {
        return accesses;
    }

    int localOf(Register register) {
        return locals.computeIfAbsent(register, absent -> out.newLocal(register.kind()));
    }

    void write(Expression expression) {
        if (expression instanceof Expression.Constant constant) {
            out.push(constant.kind(), constant.bits());
        } else if (expression instanceof Expression.Read read) {
            out.load(read.register().kind(), localOf(read.register()));
            out.reinterpret(read.register().kind(), read.kind());
        } else if (expression instanceof Expression.Operation operation) {
            operation.operands().forEach(this::write);
            if (operation.opcode() != NOP) {
                out.instruction(operation.opcode());
            }
        } else if (expression instanceof Expression.Call call) {
            call.operands().forEach(this::write);
            out.invoke(call.method());
        } else if (expression instanceof Expression.Choice choice) {
            choose(choice);
        } else if (expression instanceof Expression.Given given) {
            special(given.special());
        } else if (expression instanceof Expression.AddressOf address) {
            addressOf(address.symbol());
        } else if (expression instanceof Expression.Parameter parameter) {
            invariants.parameter(parameter);
        } else if (expression instanceof Expression.Element element) {
            write(element.address());
        } else if (expression instanceof Expression.Received received) {
            invariants.slot(received.slot());
            out.load(Kind.INT, Emitter.THREAD);
            out.instruction(LALOAD);
        } else {
            accesses.write((Expression.Access) expression);
        }
    }

    /** HotSpot joins a comparison of longs or floats only with a jump that tests for zero. */
    private void choose(Expression.Choice choice) {
        List<Expression> operands = choice.operands();
        Label then = new Label();
        Label end = new Label();
        write(operands.get(0));
        if (operands.get(1) instanceof Expression.Constant constant && constant.bits() == 0) {
            out.jump(choice.jump() - IF_ICMPEQ + IFEQ, then);
        } else {
            write(operands.get(1));
            out.jump(choice.jump(), then);
        }
        write(operands.get(3));
        out.jump(GOTO, end);
        out.mark(then);
        write(operands.get(2));
        out.mark(end);
    }

    private void special(Special special) {
        if (special.isUniform()) {
            invariants.uniform(special);
        } else if (special == Special.THREAD || (linear && special == Special.TID_X)) {
            out.load(Kind.INT, Emitter.THREAD);
        } else if (linear) {
            out.push(0);
        } else {
            invariants.field(special == Special.TID_X ? "x" : special == Special.TID_Y ? "y" : "z");
            out.load(Kind.INT, Emitter.THREAD);
            out.instruction(IALOAD);
        }
    }

    private void addressOf(Symbol symbol) {
        Integer offset = function.code().offsets().get(symbol);
        if (offset == null) {
            out.push(Kind.LONG, function.program().addressOf(symbol));
        } else {
            out.load(Kind.INT, Emitter.LOCAL_START);
            out.push(offset);
            out.instruction(IADD, I2L);
        }
    }
}
