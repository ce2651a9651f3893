package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.bitsOf;
import static jcuda.compat.ptx.internal.ir.Expressions.choice;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.reinterpret;
import static jcuda.compat.ptx.internal.ir.Expressions.select;
import static jcuda.compat.ptx.internal.ir.Expressions.toLong;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPLT;
import static org.apache.xbean.asm9.Opcodes.IUSHR;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.AtomicOperation;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Type;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** Loads, stores, atomics and fences. An instance is the memory that one operand names. */
final class MemoryAccesses {
    private static final Set<String> HINTS =
            Set.of("weak", "nc", "ca", "cg", "cs", "lu", "wb", "wt", "cta", "gpu", "sys", "mmio", "noftz", "unified");

    private final Decoder decoder;
    private final CodeBuilder code;
    private final Space space;
    private final Expression base;
    private final long offset;

    /** The bytes of a kernel's parameter that the operand names, which no load within them can miss. */
    private long parameterBytes;

    private MemoryAccesses(Decoder decoder, int index, Space written) {
        this.decoder = decoder;
        this.code = decoder.code();
        if (!(decoder.operand(index) instanceof Operand.Memory memory)
                || memory.parts().size() != 1) {
            throw decoder.error("needs an address in brackets");
        }
        Operand address = memory.parts().get(0);
        Operand.Name name = address instanceof Operand.Name given ? given : null;
        Register register = name == null ? null : decoder.register(name);
        offset = name == null ? 0 : name.offset();
        if (name != null && register == null && decoder.find(name) instanceof Variable variable) {
            space = code.spaceOf(variable);
            if (written != Space.GENERIC && written != variable.space() && written != space) {
                throw decoder.error("cannot reach " + name.text() + ", which is in " + variable.space() + " memory");
            }
            base = code.addressOf(variable);
            parameterBytes = space == Space.PARAM ? variable.bytes() : 0;
        } else {
            space = written;
            Type type = register != null && register.bits() == Integer.SIZE ? Type.U32 : Type.U64;
            base = decoder.in(name == null ? address : new Operand.Name(name.text(), 0), type, false);
        }
    }

    static void lower(Decoder decoder) {
        switch (decoder.opcode()) {
            case "membar", "fence" -> {
                decoder.ignore(modifier -> true);
                decoder.code().add(new Statement.Fence());
            }
            case "cp" -> copy(decoder);
            default -> access(decoder);
        }
    }

    private static void access(Decoder decoder) {
        String opcode = decoder.opcode();
        boolean loads = opcode.startsWith("ld");
        Space space = !decoder.code().isKernel() && decoder.has("param") ? Space.LOCAL : decoder.space();
        String semantics = decoder.anyOf("volatile", "relaxed", "acquire", "release", "acq_rel");
        // Before PTX had a memory model, programs polled with loads that go past the cache.
        boolean strong =
                !semantics.isEmpty() || (loads && !decoder.anyOf("cv", "cg").isEmpty());
        boolean hasPolicy = decoder.has("L2::cache_hint");
        decoder.ignore(
                modifier -> HINTS.contains(modifier) || modifier.startsWith("L1::") || modifier.startsWith("L2::"));
        MemoryAccesses memory = new MemoryAccesses(decoder, loads || opcode.equals("atom") ? 1 : 0, space);
        Site.Order order =
                semantics.equals("volatile") ? Site.Order.VOLATILE : strong ? Site.Order.RELAXED : Site.Order.WEAK;
        if (!loads && (memory.space == Space.CONST || memory.space == Space.PARAM)) {
            throw decoder.error("cannot write to " + memory.space + " memory");
        } else if (memory.space == Space.LOCAL || memory.space == Space.PARAM) {
            order = Site.Order.WEAK;
        } else {
            memory.code.beforeAccess(order, !loads);
        }
        if (semantics.equals("release") || semantics.equals("acq_rel")) {
            memory.code.add(new Statement.Fence());
        }
        if (loads) {
            memory.load(order);
        } else if (opcode.equals("st")) {
            memory.store(order);
        } else {
            memory.update();
        }
        if (hasPolicy) {
            decoder.operand(decoder.operandCount() - 1);
        }
    }

    private void load(Site.Order order) {
        int lanes = Moves.lanesOf(decoder);
        Type type = decoder.type(Types.STORED);
        List<Operand> targets = decoder.elements(0, lanes);
        // A target may be the register that holds the address.
        Expression address = lanes > 1 && base instanceof Expression.Read ? code.keep(base) : base;
        for (int i = 0; i < lanes; i++) {
            long at = offset + (long) i * type.bytes();
            Kind kind = Kind.ofBits(type.bits());
            Expression value = base instanceof Expression.Constant start
                            && at >= 0
                            && at <= parameterBytes - type.bytes()
                            && (start.bits() + at) % type.bytes() == 0
                    ? parameter((int) (start.bits() + at), kind)
                    : new Expression.Access(site(type, lanes, i, false, order, null), kind, List.of(address));
            decoder.out(targets.get(i), type, reinterpret(value, Kind.of(type)), true);
        }
    }

    private static Expression parameter(int offset, Kind kind) {
        return apply(IUSHR, new Expression.Parameter(offset & -Integer.BYTES, kind), (offset & 3L) * Byte.SIZE);
    }

    private void store(Site.Order order) {
        int lanes = Moves.lanesOf(decoder);
        Type type = decoder.type(Types.STORED);
        List<Operand> sources = decoder.elements(1, lanes);
        for (int i = 0; i < lanes; i++) {
            write(site(type, lanes, i, true, order, null), bitsOf(decoder.in(sources.get(i), type, true)));
        }
        if (order == Site.Order.VOLATILE) {
            code.keepInStep();
        }
    }

    private void write(Site site, Expression value) {
        code.add(new Statement.Evaluate(new Expression.Access(site, Kind.VOID, List.of(base, value))));
    }

    private void update() {
        String name = decoder.oneOf("add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas");
        AtomicOperation operation = AtomicOperation.valueOf(name.toUpperCase(Locale.ROOT));
        int lanes = Moves.lanesOf(decoder);
        Type type = decoder.type(Types.COMPARED);
        if (type.isFloat() && (operation == AtomicOperation.MIN || operation == AtomicOperation.MAX)) {
            throw new UnsupportedException("atomic extremes of vectors of halves");
        }
        boolean returns = decoder.opcode().equals("atom");
        List<Operand> operands = decoder.elements(returns ? 2 : 1, lanes);
        for (int i = 0; i < lanes; i++) {
            Expression operand = toLong(bitsOf(decoder.in(operands.get(i), type, false)));
            Expression replacement =
                    operation == AtomicOperation.CAS ? toLong(bitsOf(decoder.in(3, type))) : constant(0L);
            Site site = site(type, lanes, i, true, Site.Order.RELAXED, new Site.Atomic(operation, type));
            Expression old = new Expression.Access(site, Kind.ofBits(type.bits()), List.of(base, operand, replacement));
            decoder.out(returns ? decoder.elements(0, lanes).get(i) : new Operand.Name("_", 0), type, old, false);
        }
    }

    /** {@code cp.async} copies at once, so there is nothing to wait for. */
    private static void copy(Decoder decoder) {
        if (!decoder.has("async")
                || !decoder.anyOf("bulk", "reduce", "mbarrier").isEmpty()) {
            throw new UnsupportedException("bulk copies and barriers in memory");
        } else if (!decoder.anyOf("commit_group", "wait_all").isEmpty()) {
            return;
        } else if (decoder.has("wait_group")) {
            decoder.operand(0);
            return;
        }
        int operands = decoder.operandCount() - (decoder.has("L2::cache_hint") ? 1 : 0);
        decoder.ignore(modifier -> HINTS.contains(modifier) || modifier.startsWith("L2::"));
        MemoryAccesses target = new MemoryAccesses(decoder, 0, decoder.space());
        MemoryAccesses source = new MemoryAccesses(decoder, 1, decoder.space());
        if (!(decoder.operand(2) instanceof Operand.Literal size)
                || !Set.of(4L, 8L, 16L).contains(size.bits())) {
            throw decoder.error("copies 4, 8 or 16 bytes");
        }
        decoder.operand(decoder.operandCount() - 1);
        target.code.beforeAccess(Site.Order.WEAK, true);
        target.copyFrom(source, (int) size.bits(), operands > 3 ? bytesToRead(decoder, (int) size.bits()) : null);
    }

    private static Expression bytesToRead(Decoder decoder, int size) {
        Register register = decoder.operand(3) instanceof Operand.Name name ? decoder.register(name) : null;
        return register != null && register.bits() == 1
                ? select(decoder.in(3, Type.PRED), constant(0), constant(size))
                : decoder.in(3, Type.U32);
    }

    /** Past the bytes to read, the target gets zeros. */
    private void copyFrom(MemoryAccesses source, int bytes, @Nullable Expression toRead) {
        Type unit = toRead == null ? Type.B32 : Type.B8;
        int count = bytes / unit.bytes();
        for (int i = 0; i < count; i++) {
            Site read = source.site(unit, count, i, false, Site.Order.WEAK, null);
            Expression value = new Expression.Access(read, Kind.INT, List.of(source.base));
            value = toRead == null ? value : choice(IF_ICMPLT, constant(i), toRead, value, constant(0));
            write(site(unit, count, i, true, Site.Order.WEAK, null), code.keep(value));
        }
    }

    private Site site(Type type, int lanes, int lane, boolean writes, Site.Order order, Site.@Nullable Atomic atomic) {
        return code.site(number -> new Site(
                number,
                decoder.location(),
                space,
                offset + (long) lane * type.bytes(),
                type.bytes(),
                lane == 0 ? lanes * type.bytes() : type.bytes(),
                writes,
                order,
                atomic,
                lane == 0));
    }
}
