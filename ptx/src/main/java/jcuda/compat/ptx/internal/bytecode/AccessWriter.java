package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.AALOAD;
import static org.apache.xbean.asm9.Opcodes.ATHROW;
import static org.apache.xbean.asm9.Opcodes.DUP;
import static org.apache.xbean.asm9.Opcodes.DUP2;
import static org.apache.xbean.asm9.Opcodes.GOTO;
import static org.apache.xbean.asm9.Opcodes.I2B;
import static org.apache.xbean.asm9.Opcodes.I2C;
import static org.apache.xbean.asm9.Opcodes.I2L;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IALOAD;
import static org.apache.xbean.asm9.Opcodes.IASTORE;
import static org.apache.xbean.asm9.Opcodes.IFEQ;
import static org.apache.xbean.asm9.Opcodes.IFLT;
import static org.apache.xbean.asm9.Opcodes.IFNE;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPGE;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPGT;
import static org.apache.xbean.asm9.Opcodes.IMUL;
import static org.apache.xbean.asm9.Opcodes.INVOKEVIRTUAL;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.ISHR;
import static org.apache.xbean.asm9.Opcodes.ISUB;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.IXOR;
import static org.apache.xbean.asm9.Opcodes.L2I;
import static org.apache.xbean.asm9.Opcodes.LAND;
import static org.apache.xbean.asm9.Opcodes.LCMP;
import static org.apache.xbean.asm9.Opcodes.LCONST_0;
import static org.apache.xbean.asm9.Opcodes.LOR;
import static org.apache.xbean.asm9.Opcodes.LSHL;
import static org.apache.xbean.asm9.Opcodes.LSUB;
import static org.apache.xbean.asm9.Opcodes.POP;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import jcuda.compat.ptx.internal.check.BlockChecker;
import jcuda.compat.ptx.internal.grid.Block;
import jcuda.compat.ptx.internal.grid.BlockMemory;
import jcuda.compat.ptx.internal.grid.Origin;
import jcuda.compat.ptx.internal.grid.Subprogram;
import jcuda.compat.ptx.internal.grid.Words;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Expressions;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.syntax.Space;
import org.apache.xbean.asm9.Label;

/**
 * Writes accesses to memory. The usual ones are written out in place, where HotSpot sees that their checks never fail.
 * All others call {@link BlockMemory}.
 */
final class AccessWriter {
    private final Emitter out;
    private final Subprogram function;
    private final Invariants invariants;
    private final Consumer<Expression> operands;
    private final boolean checked;

    /** The local variables with the last access to an array of words, which explain it if it throws. */
    private final int site;

    private final int base;
    private final int offset;
    private final int index;

    AccessWriter(
            Emitter out, Subprogram function, Invariants invariants, Consumer<Expression> operands, boolean checked) {
        this.out = out;
        this.function = function;
        this.invariants = invariants;
        this.operands = operands;
        this.checked = checked;
        site = out.newLocal(Kind.INT);
        base = out.newLocal(Kind.INT);
        index = out.newLocal(Kind.INT);
        offset = out.newLocal(Kind.LONG);
    }

    void writeInitializers() {
        out.push(0);
        out.store(Kind.INT, site);
        out.push(0);
        out.store(Kind.INT, base);
    }

    /** Writes the handler for an index out of bounds. */
    void writeHandler() {
        out.instruction(POP);
        out.loadObject(Emitter.BLOCK);
        out.field(Block.class, "memory");
        out.load(Kind.INT, base);
        out.load(Kind.INT, site);
        out.load(Kind.INT, Emitter.THREAD);
        out.invoke(BlockMemory.class, "faultOf");
        out.instruction(ATHROW);
    }

    void write(Expression.Access access) {
        Site at = access.site();
        Space space = at.space();
        boolean aligned = at.offset() % at.alignment() == 0;
        if (at.atomic() != null || (at.isStrong() && (checked || space != Space.SHARED))) {
            anywhere(access);
        } else if (space == Space.LOCAL || space == Space.PARAM || space == Space.SHARED) {
            if (!aligned) {
                anywhere(access);
            } else if (space == Space.SHARED && checked) {
                orElsewhere(access, elsewhere -> inCheckedShared(access, elsewhere));
            } else {
                inWords(access);
            }
        } else {
            Expression address = access.operands().get(0);
            Expression origin =
                    at.alignment() <= Origin.VECTOR_ALIGNMENT ? function.flow().originOf(address) : null;
            if (origin == null) {
                anywhere(access);
            } else if (address instanceof Expression.Element element && isWithinElement(at, element)) {
                orElsewhere(access, elsewhere -> inArray(access, element, elsewhere));
            } else {
                orElsewhere(access, elsewhere -> inWindow(access, origin, elsewhere));
            }
        }
    }

    /** The first way jumps to its label where it does not apply. */
    private void orElsewhere(Expression.Access access, Consumer<Label> usual) {
        Label elsewhere = new Label();
        Label end = new Label();
        usual.accept(elsewhere);
        out.jump(GOTO, end);
        out.mark(elsewhere);
        anywhere(access);
        out.mark(end);
    }

    /** An address past the end throws in the checker's arrays or in the block's, which gives the same fault. */
    private void inCheckedShared(Expression.Access access, Label elsewhere) {
        noteSite(access);
        Expression address = Expressions.apply(
                IADD, Expressions.toInt(access.operands().get(0)), access.site().offset());
        check(access, () -> invariants.field("sharedShadow"), Expressions.toLong(address), elsewhere);
        inWords(access);
    }

    private void checkGlobal(Expression.Access access, Expression origin, Label elsewhere) {
        if (checked) {
            check(access, () -> invariants.shadowOf(origin), addressOf(access), elsewhere);
        }
    }

    private void check(Expression.Access access, Runnable shadow, Expression address, Label elsewhere) {
        invariants.field("checker");
        shadow.run();
        operands.accept(address);
        out.push(access.site().bytes());
        pushSiteAndThread(access);
        out.invoke(BlockChecker.class, access.site().writes() ? "triesWrite" : "triesRead");
        out.jump(IFEQ, elsewhere);
    }

    private static Expression addressOf(Expression.Access access) {
        return Expressions.apply(
                IADD,
                Expressions.toLong(access.operands().get(0)),
                access.site().offset());
    }

    /** An offset may step to another element, as long as the index cannot wrap around into the array. */
    private static boolean isWithinElement(Site at, Expression.Element element) {
        long step = Math.floorDiv(at.offset(), element.scale());
        return element.scale() % at.alignment() == 0
                && at.offset() % at.alignment() == 0
                && (step == 0 || (element.signed() && element.scale() > 1 && step == (short) step));
    }

    private void inArray(Expression.Access access, Expression.Element element, Label elsewhere) {
        Site at = access.site();
        Invariants.Elements array = invariants.elementsOf(element.array(), element.scale(), at.alignment());
        operands.accept(Expressions.apply(IADD, element.index(), Math.floorDiv(at.offset(), element.scale())));
        out.instruction(DUP);
        out.store(Kind.INT, index);
        out.jump(IFLT, elsewhere);
        out.load(Kind.INT, index);
        out.load(Kind.INT, array.count());
        out.jump(IF_ICMPGE, elsewhere);
        checkGlobal(access, element.array(), elsewhere);
        out.loadObject(array.bytes());
        out.load(Kind.INT, index);
        out.push(element.scale());
        out.instruction(IMUL);
        out.push(Math.floorMod(at.offset(), element.scale()));
        out.instruction(IADD);
        inBuffer(access);
    }

    private void anywhere(Expression.Access access) {
        Site at = access.site();
        invariants.field("memory");
        access.operands().forEach(operand -> operands.accept(Expressions.toLong(operand)));
        pushSiteAndThread(access);
        out.invoke(BlockMemory.class, at.atomic() != null ? "update" : at.writes() ? "store" : "load");
        if (access.kind() == Kind.INT) {
            out.instruction(L2I);
        }
    }

    private void pushSiteAndThread(Expression.Access access) {
        out.push(function.firstSite() + access.site().number());
        out.load(Kind.INT, Emitter.THREAD);
    }

    /** One test finds an offset that is negative, beyond 31 bits or misaligned, and a second one past the end. */
    private void inWindow(Expression.Access access, Expression origin, Label elsewhere) {
        Site at = access.site();
        Invariants.Bounds window = invariants.windowOf(origin);
        operands.accept(addressOf(access));
        out.load(Kind.LONG, window.start());
        out.instruction(LSUB, DUP2);
        out.store(Kind.LONG, offset);
        out.push(Kind.LONG, ~(long) (Integer.MAX_VALUE & -at.alignment()));
        out.instruction(LAND, LCONST_0, LCMP);
        out.jump(IFNE, elsewhere);
        offsetAsInt();
        out.load(Kind.INT, window.size());
        out.push(at.bytes());
        out.instruction(ISUB);
        out.jump(IF_ICMPGT, elsewhere);
        checkGlobal(access, origin, elsewhere);
        out.loadObject(window.bytes());
        offsetAsInt();
        inBuffer(access);
    }

    private void offsetAsInt() {
        out.load(Kind.LONG, offset);
        out.instruction(L2I);
    }

    private void inBuffer(Expression.Access access) {
        int bytes = access.site().bytes();
        String suffix =
                bytes == Byte.BYTES ? "" : bytes == Short.BYTES ? "Char" : bytes == Integer.BYTES ? "Int" : "Long";
        String type = suffix.isEmpty() ? "B" : bytes == Long.BYTES ? "J" : suffix.substring(0, 1);
        String buffer = Emitter.nameOf(ByteBuffer.class);
        if (access.site().writes()) {
            operands.accept(access.operands().get(1));
            if (bytes < Integer.BYTES) {
                out.instruction(bytes == Byte.BYTES ? I2B : I2C);
            }
            out.method()
                    .visitMethodInsn(INVOKEVIRTUAL, buffer, "put" + suffix, "(I" + type + ")L" + buffer + ";", false);
            out.instruction(POP);
        } else {
            out.method().visitMethodInsn(INVOKEVIRTUAL, buffer, "get" + suffix, "(I)" + type, false);
        }
    }

    /** The array's own check of its bounds is the only one. A misaligned address is made to fail it too. */
    private void inWords(Expression.Access access) {
        Site at = access.site();
        noteSite(access);
        if (at.bytes() < Integer.BYTES) {
            inPartOfWord(access);
        } else if (at.writes()) {
            for (int word = 0; word < at.bytes() / Integer.BYTES; word++) {
                element(at, word);
                operands.accept(Expressions.toInt(
                        Expressions.apply(IUSHR, access.operands().get(1), 32L * word)));
                out.instruction(IASTORE);
            }
        } else {
            element(at, 0);
            out.instruction(IALOAD);
            if (at.bytes() == Long.BYTES) {
                out.instruction(I2L);
                out.push(Kind.LONG, 0xFFFF_FFFFL);
                out.instruction(LAND);
                element(at, 1);
                out.instruction(IALOAD, I2L);
                out.push(Integer.SIZE);
                out.instruction(LSHL, LOR);
            }
        }
    }

    private void noteSite(Expression.Access access) {
        operands.accept(Expressions.toInt(access.operands().get(0)));
        out.store(Kind.INT, base);
        out.push(function.firstSite() + access.site().number());
        out.store(Kind.INT, site);
    }

    private void inPartOfWord(Expression.Access access) {
        Site at = access.site();
        array(at);
        out.load(Kind.INT, base);
        spoilIfMisaligned(at);
        out.push((int) at.offset());
        out.instruction(IADD);
        out.push(at.bytes());
        if (at.writes()) {
            operands.accept(Expressions.toLong(access.operands().get(1)));
            out.invoke(Words.class, "write");
        } else {
            out.invoke(Words.class, "read");
            out.instruction(L2I);
        }
    }

    /** Accesses at several offsets from one register differ only in a constant, so they share one check. */
    private void element(Site at, int word) {
        array(at);
        out.load(Kind.INT, base);
        out.push(2);
        out.instruction(ISHR);
        spoilIfMisaligned(at);
        out.push(((int) at.offset() >> 2) + word);
        out.instruction(IADD);
    }

    /** Flips the top bits of an index with the low bits of the address. */
    private void spoilIfMisaligned(Site at) {
        if (at.alignment() > 1) {
            out.load(Kind.INT, base);
            out.push(Integer.SIZE - Integer.numberOfTrailingZeros(at.alignment()));
            out.instruction(ISHL, IXOR);
        }
    }

    private void array(Site at) {
        if (at.space() == Space.LOCAL) {
            invariants.field("locals");
            out.load(Kind.INT, Emitter.THREAD);
            out.instruction(AALOAD);
        } else {
            invariants.field(at.space() == Space.SHARED ? "shared" : "parameters");
        }
    }
}
