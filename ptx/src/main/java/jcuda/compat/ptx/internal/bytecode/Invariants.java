package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.AALOAD;
import static org.apache.xbean.asm9.Opcodes.DUP;
import static org.apache.xbean.asm9.Opcodes.IALOAD;
import static org.apache.xbean.asm9.Opcodes.LALOAD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.grid.Block;
import jcuda.compat.ptx.internal.grid.BlockMemory;
import jcuda.compat.ptx.internal.grid.Origin;
import jcuda.compat.ptx.internal.grid.Program;
import jcuda.compat.ptx.internal.grid.Window;
import jcuda.compat.ptx.internal.grid.Words;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Special;

/**
 * The values that are the same for all threads. Each gets a local variable, which is set before the loop over threads.
 * HotSpot could not move their loads out of that loop by itself, past the kernel's stores.
 */
@SuppressWarnings("EnumOrdinal") // The block's arrays are indexed with them.
final class Invariants {
    /** The local variables with the fields of a {@link Window}. */
    record Bounds(int start, int size, int bytes) {}

    /** The local variables with a buffer that starts at an array, and with the number of its whole elements. */
    record Elements(int bytes, int count) {}

    private final Emitter out;
    private final Map<List<Object>, Elements> arrays = new HashMap<>();
    private final Program program;
    private final Map<Object, Integer> locals = new HashMap<>();
    private final Map<Expression, Bounds> windows = new HashMap<>();
    private final List<Runnable> initializers = new ArrayList<>();

    Invariants(Emitter out, Program program) {
        this.out = out;
        this.program = program;
    }

    void writeInitializers() {
        initializers.forEach(Runnable::run);
    }

    /** Pushes a field of the {@link Block}. */
    void field(String name) {
        out.loadObject(locals.computeIfAbsent(name, absent -> objectLocal(() -> blockField(name))));
    }

    /** Pushes the array of a slot. */
    void slot(Slot slot) {
        out.loadObject(locals.computeIfAbsent(
                slot, absent -> objectLocal(() -> element("slots", slot.ordinal(), AALOAD))));
    }

    void uniform(Special special) {
        value(special, Kind.INT, () -> element("uniforms", special.ordinal(), IALOAD));
    }

    /** Pushes a slot of the frame that no thread of this segment writes. */
    void frameSlot(int slot) {
        value(slot, Kind.LONG, () -> {
            out.loadObject(Emitter.REGISTERS);
            out.push(slot);
            out.instruction(LALOAD);
        });
    }

    void parameter(Expression.Parameter parameter) {
        value(parameter, parameter.kind(), () -> readParameter(parameter));
    }

    /** Takes a parameter, or the address of a variable. */
    Bounds windowOf(Expression origin) {
        return windows.computeIfAbsent(origin, absent -> {
            Bounds bounds = new Bounds(out.newLocal(Kind.LONG), out.newLocal(Kind.INT), out.newLocal(Kind.INT));
            initializers.add(() -> readWindow(origin, bounds));
            return bounds;
        });
    }

    /** The count is 0 if the array is not aligned like this. */
    Elements elementsOf(Expression origin, int scale, int alignment) {
        return arrays.computeIfAbsent(List.of(origin, scale, alignment), absent -> {
            Elements elements = new Elements(out.newLocal(Kind.INT), out.newLocal(Kind.INT));
            initializers.add(() -> {
                pushOrigin(origin);
                out.instruction(DUP);
                out.field(Origin.class, "rest");
                out.storeObject(elements.bytes());
                out.push(scale);
                out.push(alignment);
                out.invoke(Origin.class, "countOf");
                out.store(Kind.INT, elements.count());
            });
            return elements;
        });
    }

    /** Pushes the shadow of an origin's allocation. */
    void shadowOf(Expression origin) {
        out.loadObject(locals.computeIfAbsent(
                List.of("shadow", origin),
                absent -> objectLocal(() -> {
                    pushOrigin(origin);
                    out.field(Origin.class, "shadow");
                })));
    }

    private void value(Object key, Kind kind, Runnable push) {
        out.load(kind, locals.computeIfAbsent(key, absent -> {
            int local = out.newLocal(kind);
            initializers.add(push);
            initializers.add(() -> out.store(kind, local));
            return local;
        }));
    }

    private int objectLocal(Runnable push) {
        int local = out.newLocal(Kind.INT);
        initializers.add(push);
        initializers.add(() -> out.storeObject(local));
        return local;
    }

    private void readParameter(Expression.Parameter parameter) {
        if (parameter.kind() == Kind.INT) {
            element("parameters", parameter.offset() / Integer.BYTES, IALOAD);
        } else {
            blockField("parameters");
            out.push(parameter.offset());
            out.push(Long.BYTES);
            out.invoke(Words.class, "read");
        }
    }

    private void pushOrigin(Expression origin) {
        blockField("memory");
        out.push(program.numberOf(origin));
        out.invoke(BlockMemory.class, "origin");
    }

    private void readWindow(Expression origin, Bounds bounds) {
        pushOrigin(origin);
        out.field(Origin.class, "window");
        out.instruction(DUP, DUP);
        out.field(Window.class, "start");
        out.store(Kind.LONG, bounds.start());
        out.field(Window.class, "size");
        out.store(Kind.INT, bounds.size());
        out.field(Window.class, "bytes");
        out.storeObject(bounds.bytes());
    }

    private void element(String array, int index, int opcode) {
        blockField(array);
        out.push(index);
        out.instruction(opcode);
    }

    private void blockField(String name) {
        out.loadObject(Emitter.BLOCK);
        out.field(Block.class, name);
    }
}
