package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static jcuda.compat.ptx.internal.ir.Expressions.toLong;

import java.util.Locale;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.AtomicOperation;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop.Barrier;
import jcuda.compat.ptx.internal.ir.Stop.Collective;
import jcuda.compat.ptx.internal.syntax.Type;
import org.jspecify.annotations.Nullable;

/** Barriers, and the operations of a warp's lanes. Each offers its operands, stops, and then takes its results. */
final class Synchronization {
    private Synchronization() {}

    static void lower(Decoder decoder) {
        switch (decoder.opcode()) {
            case "shfl" -> shuffle(decoder);
            case "vote" -> vote(decoder);
            case "match" -> {
                Collective.Mode mode = modeOf("MATCH_", decoder.oneOf("any", "all"));
                offer(decoder, Slot.VALUE, decoder.in(1, decoder.type(Types.WORD_BITS)));
                meet(decoder, mode, 2, null);
                receive(decoder, Type.B32);
            }
            case "redux" -> reduce(decoder);
            case "activemask" -> {
                offer(decoder, Slot.VALUE, constant(1));
                meet(decoder, Collective.Mode.VOTE_BALLOT, 1, null);
                receive(decoder, decoder.type(Set.of(Type.B32)));
            }
            case "elect" -> {
                meet(decoder, Collective.Mode.ELECT, 1, null);
                receive(decoder, Type.B32);
            }
            default -> {
                if (decoder.has("warp")) {
                    meet(decoder, Collective.Mode.SYNC, 0, null);
                } else {
                    barrier(decoder);
                }
            }
        }
    }

    private static void shuffle(Decoder decoder) {
        Collective.Mode mode = modeOf("SHUFFLE_", decoder.oneOf("up", "down", "bfly", "idx"));
        Type type = decoder.type(Set.of(Type.B32));
        offer(decoder, Slot.VALUE, decoder.in(1, type));
        offer(decoder, Slot.SELECTOR, decoder.in(2, type));
        offer(decoder, Slot.LIMIT, decoder.in(3, type));
        meet(decoder, mode, 4, null);
        receive(decoder, type);
    }

    private static void vote(Decoder decoder) {
        Collective.Mode mode = modeOf("VOTE_", decoder.oneOf("all", "any", "uni", "ballot"));
        Type type = decoder.type(Set.of(mode == Collective.Mode.VOTE_BALLOT ? Type.B32 : Type.PRED));
        offer(decoder, Slot.VALUE, decoder.in(1, Type.PRED));
        meet(decoder, mode, 2, null);
        receive(decoder, type);
    }

    private static void reduce(Decoder decoder) {
        String name = decoder.oneOf("add", "min", "max", "and", "or", "xor");
        if (decoder.peekType() == Type.F32) {
            throw new UnsupportedException("a warp's reduction of floats");
        }
        Type type = decoder.type(Set.of(Type.U32, Type.S32, Type.B32));
        offer(decoder, Slot.VALUE, decoder.in(1, type));
        AtomicOperation operation = AtomicOperation.valueOf(name.toUpperCase(Locale.ROOT));
        meet(decoder, Collective.Mode.REDUCE, 2, new Site.Atomic(operation, type));
        receive(decoder, type);
    }

    private static void meet(Decoder decoder, Collective.Mode mode, int maskIndex, Site.@Nullable Atomic reduction) {
        boolean masked = decoder.has("sync");
        if (masked) {
            offer(decoder, Slot.MASK, decoder.in(maskIndex, Type.B32));
        }
        decoder.code().pause(new Collective(mode, masked, reduction, decoder.location()));
    }

    private static void barrier(Decoder decoder) {
        decoder.has("cta");
        decoder.has("aligned");
        String action = decoder.oneOf("sync", "arrive", "red");
        boolean reduces = action.equals("red");
        Barrier.Mode mode =
                Barrier.Mode.valueOf((reduces ? decoder.oneOf("popc", "and", "or") : action).toUpperCase(Locale.ROOT));
        int first = reduces ? 1 : 0;
        boolean counted = decoder.operandCount() > 2 * first + 1;
        Expression number = decoder.in(first, Type.U32);
        boolean numbered = counted || !number.equals(constant(0));
        if (numbered) {
            offer(decoder, Slot.SELECTOR, number);
            offer(decoder, Slot.LIMIT, counted ? decoder.in(first + 1, Type.U32) : constant(0));
        }
        if (reduces) {
            offer(decoder, Slot.VALUE, decoder.in(counted ? 3 : 2, Type.PRED));
        }
        decoder.code().pause(new Barrier(mode, numbered, decoder.location()));
        if (reduces) {
            receive(decoder, decoder.type(Set.of(mode == Barrier.Mode.POPC ? Type.U32 : Type.PRED)));
        }
    }

    private static Collective.Mode modeOf(String prefix, String modifier) {
        return Collective.Mode.valueOf(prefix + modifier.toUpperCase(Locale.ROOT));
    }

    private static void offer(Decoder decoder, Slot slot, Expression value) {
        decoder.code().add(new Statement.Offer(slot, toLong(value)));
    }

    private static void receive(Decoder decoder, Type type) {
        decoder.outWithPredicate(
                type, toInt(new Expression.Received(Slot.VALUE)), toInt(new Expression.Received(Slot.SELECTOR)));
    }
}
