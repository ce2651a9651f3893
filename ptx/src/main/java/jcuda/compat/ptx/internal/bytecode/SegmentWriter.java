package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.ATHROW;
import static org.apache.xbean.asm9.Opcodes.GOTO;
import static org.apache.xbean.asm9.Opcodes.I2L;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IFEQ;
import static org.apache.xbean.asm9.Opcodes.IFNE;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPGE;
import static org.apache.xbean.asm9.Opcodes.IMUL;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.IRETURN;
import static org.apache.xbean.asm9.Opcodes.ISUB;
import static org.apache.xbean.asm9.Opcodes.L2I;
import static org.apache.xbean.asm9.Opcodes.LALOAD;
import static org.apache.xbean.asm9.Opcodes.LASTORE;
import static org.apache.xbean.asm9.Opcodes.SASTORE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jcuda.compat.ptx.internal.flow.BasicBlock;
import jcuda.compat.ptx.internal.flow.Flow;
import jcuda.compat.ptx.internal.flow.Segment;
import jcuda.compat.ptx.internal.grid.BlockMemory;
import jcuda.compat.ptx.internal.grid.SegmentCode;
import jcuda.compat.ptx.internal.grid.Subprogram;
import jcuda.compat.ptx.internal.grid.Variant;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Expressions;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Writes a segment as a loop over threads. For each it loads the registers from the frame into local variables, runs
 * the blocks, notes the exit, and stores what later segments need.
 */
final class SegmentWriter {
    private final Emitter out;
    private final Flow flow;
    private final Segment segment;
    private final Invariants invariants;
    private final ExpressionWriter expressions;
    private final Map<BasicBlock, Label> starts = new HashMap<>();
    private final Map<BasicBlock, Label> exits = new HashMap<>();
    private final int taken;
    private final int firstSlot;

    /** The first exit is the usual one, so its threads are not noted, but only counted by way of the others. */
    private final int atFirstExit;

    SegmentWriter(Emitter out, Subprogram function, Segment segment, Variant variant) {
        this.out = out;
        this.flow = function.flow();
        this.segment = segment;
        invariants = new Invariants(out, function.program());
        expressions = new ExpressionWriter(out, function, invariants, variant);
        taken = out.newLocal(Kind.INT);
        atFirstExit = out.newLocal(Kind.INT);
        firstSlot = out.newLocal(Kind.INT);
        segment.blocks().forEach(block -> starts.put(block, new Label()));
        segment.exits().forEach(exit -> exits.put(exit, new Label()));
    }

    /** Returns the method's size. What comes before the loop is written last, when it is known what that needs. */
    int write() {
        Label before = new Label();
        Label loop = new Label();
        Label after = new Label();
        Label handler = new Label();
        Label end = new Label();
        out.method().visitTryCatchBlock(loop, after, handler, Emitter.nameOf(ArrayIndexOutOfBoundsException.class));
        out.jump(GOTO, before);
        out.mark(loop);
        out.load(Kind.INT, Emitter.THREAD);
        out.load(Kind.INT, Emitter.END);
        out.jump(IF_ICMPGE, after);
        loadRegisters();
        for (int i = 0; i < segment.blocks().size(); i++) {
            writeBlock(
                    segment.blocks().get(i),
                    i + 1 < segment.blocks().size() ? segment.blocks().get(i + 1) : null);
        }
        writeExits(loop);
        out.mark(after);
        out.load(Kind.INT, taken);
        out.load(Kind.INT, atFirstExit);
        out.invoke(Integer.class, "signum");
        out.instruction(IOR, IRETURN);
        out.mark(handler);
        expressions.accesses().writeHandler();
        out.mark(before);
        out.push(0);
        out.store(Kind.INT, taken);
        out.load(Kind.INT, Emitter.END);
        out.load(Kind.INT, Emitter.THREAD);
        out.instruction(ISUB);
        out.store(Kind.INT, atFirstExit);
        expressions.accesses().writeInitializers();
        invariants.writeInitializers();
        out.jump(GOTO, loop);
        out.mark(end);
        out.method().visitMaxs(0, 0);
        return end.getOffset();
    }

    private void loadRegisters() {
        out.load(Kind.INT, Emitter.THREAD);
        out.push(flow.slotCount());
        out.instruction(IMUL);
        out.store(Kind.INT, firstSlot);
        for (Register register : segment.loaded()) {
            if (segment.blocks().get(0).uniform().contains(register)) {
                invariants.frameSlot(flow.uniformSlotOf(register));
            } else {
                slot(register);
                out.instruction(LALOAD);
            }
            if (!register.kind().isWide()) {
                out.instruction(L2I);
            }
            out.reinterpret(register.kind().asBits(), register.kind());
            out.store(register.kind(), expressions.localOf(register));
        }
        // All exits store the same registers, so each needs a value even on a path that does not set it.
        for (Register register : segment.stored()) {
            if (!segment.loaded().contains(register)) {
                out.push(register.kind(), 0);
                out.store(register.kind(), expressions.localOf(register));
            }
        }
    }

    private void writeBlock(BasicBlock block, @Nullable BasicBlock following) {
        out.mark(Objects.requireNonNull(starts.get(block)));
        block.statements().forEach(this::writeStatement);
        Label[] targets = block.successors().stream()
                .map(next -> Objects.requireNonNull((block.stopsBefore(next) ? exits : starts).get(next)))
                .toArray(Label[]::new);
        if (targets.length == 0) {
            // Only a stop that ends a function has no successor, and no thread runs on from there.
            out.instruction(Opcodes.ACONST_NULL, ATHROW);
            return;
        }
        Label otherwise = targets[targets.length - 1];
        Expression selector = block.selector();
        if (selector != null && targets.length == 2) {
            branch(selector, targets[0]);
        } else if (selector != null && targets.length > 2) {
            expressions.write(selector);
            out.method()
                    .visitTableSwitchInsn(0, targets.length - 2, otherwise, Arrays.copyOf(targets, targets.length - 1));
            return;
        }
        if (otherwise != starts.get(following)) {
            out.jump(GOTO, otherwise);
        }
    }

    private void branch(Expression selector, Label ifZero) {
        boolean negated = selector instanceof Expression.Operation
                && selector.operands().get(0) instanceof Expression.Read read
                && read.register().bits() == 1
                && selector.equals(Expressions.not(read));
        expressions.write(negated ? selector.operands().get(0) : selector);
        out.jump(negated ? IFNE : IFEQ, ifZero);
    }

    private void writeStatement(Statement statement) {
        if (statement instanceof Statement.Assign assign) {
            expressions.write(assign.value());
            out.reinterpret(assign.value().kind(), assign.register().kind());
            out.store(assign.register().kind(), expressions.localOf(assign.register()));
        } else if (statement instanceof Statement.Offer offer) {
            invariants.slot(offer.slot());
            out.load(Kind.INT, Emitter.THREAD);
            expressions.write(offer.value());
            out.instruction(LASTORE);
        } else if (statement instanceof Statement.Evaluate evaluate) {
            expressions.write(evaluate.value());
        } else {
            invariants.field("memory");
            out.invoke(BlockMemory.class, "fence");
        }
    }

    private void writeExits(Label loop) {
        Label store = new Label();
        Label next = new Label();
        for (int number = 0; number < segment.exits().size(); number++) {
            BasicBlock exit = segment.exits().get(number);
            out.mark(Objects.requireNonNull(exits.get(exit)));
            if (number > 0) {
                out.method().visitIincInsn(atFirstExit, -1);
                invariants.field("exits");
                out.load(Kind.INT, Emitter.THREAD);
                out.push(number);
                out.instruction(SASTORE);
                out.load(Kind.INT, taken);
                out.push(1 << Math.min(number, SegmentCode.LAST_BIT));
                out.instruction(IOR);
                out.store(Kind.INT, taken);
            }
            for (Register register : exit.uniform()) {
                out.loadObject(Emitter.REGISTERS);
                out.push(flow.uniformCount() + flow.uniformSlotOf(register));
                storeInSlot(register);
            }
            out.jump(GOTO, exit.successors().isEmpty() ? next : store);
        }
        out.mark(store);
        for (Register register : segment.stored()) {
            slot(register);
            storeInSlot(register);
        }
        out.mark(next);
        out.method().visitIincInsn(Emitter.THREAD, 1);
        out.jump(GOTO, loop);
    }

    private void storeInSlot(Register register) {
        expressions.write(new Expression.Read(register, register.kind().asBits()));
        if (!register.kind().isWide()) {
            out.instruction(I2L);
        }
        out.instruction(LASTORE);
    }

    private void slot(Register register) {
        out.loadObject(Emitter.REGISTERS);
        out.load(Kind.INT, firstSlot);
        out.push(flow.slotOf(register));
        out.instruction(IADD);
    }
}
