package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.bitsOf;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static jcuda.compat.ptx.internal.ir.Expressions.toLong;
import static org.apache.xbean.asm9.Opcodes.IADD;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Type;
import jcuda.compat.ptx.internal.syntax.Variable;

/** Calls. Each value travels in a variable in local memory, so one that PTX has in a register gets a variable too. */
final class Calls {
    private Calls() {}

    static void lower(Decoder decoder) {
        decoder.has("uni");
        CodeBuilder code = decoder.code();
        int next = 0;
        List<Operand> results = decoder.operand(0) instanceof Operand.Tuple ? decoder.elements(next++, 0) : List.of();
        Operand target = decoder.operand(next++);
        List<Operand> arguments = next < decoder.operandCount() && decoder.operand(next) instanceof Operand.Tuple
                ? decoder.elements(next++, 0)
                : List.of();
        Routine callee = target instanceof Operand.Name name && decoder.find(name) instanceof Routine r ? r : null;
        if (callee == null) {
            code.add(new Statement.Offer(Slot.VALUE, decoder.in(target, Type.U64, false)));
            decoder.operand(next);
        } else {
            requireFit(decoder, callee, results.size(), arguments.size());
        }
        List<Variable> sent = new ArrayList<>();
        for (Operand argument : arguments) {
            Type formal = callee == null
                    ? Type.B64
                    : callee.header().parameters().get(sent.size()).layout().type();
            sent.add(variableFor(decoder, argument));
            forEachValue(decoder, argument, sent.get(sent.size() - 1), (value, place) -> {
                Expression bits = bitsOf(decoder.in(value, typeOf(decoder, value, formal), false));
                store(code, place, toLong(bits), decoder.location());
            });
        }
        List<Variable> received =
                results.stream().map(result -> variableFor(decoder, result)).toList();
        code.pause(new Stop.Call(callee, received, sent, decoder.location()));
        for (int i = 0; i < received.size(); i++) {
            forEachValue(decoder, results.get(i), received.get(i), (value, place) -> {
                Type type = typeOf(decoder, value, Type.B64);
                decoder.out(value, type, extend(load(code, place, decoder.location()), type, Kind.of(type)), false);
            });
        }
    }

    /** Gives a function's parameters their places, and loads those that are registers. */
    static List<Variable> receive(CodeBuilder code, List<Variable> parameters, Location location) {
        return placesOf(code, parameters, (register, place) -> {
            Expression value = load(code, place, location);
            code.assign(register, register.kind().isWide() ? value : toInt(value));
        });
    }

    /** The same for its results, of which it stores those that are registers. */
    static List<Variable> send(CodeBuilder code, List<Variable> results, Location location) {
        return placesOf(
                code,
                results,
                (register, place) -> store(
                        code,
                        place,
                        toLong(new Expression.Read(register, register.kind().asBits())),
                        location));
    }

    private static void requireFit(Decoder decoder, Routine callee, int results, int arguments) {
        Routine.Header header = callee.header();
        if (!callee.isDefined() && callee.name().matches("(__)?(cuda|cnp)[A-Z_].*")) {
            throw new UnsupportedException("dynamic parallelism, with " + callee.name());
        } else if (header.isKernel()) {
            throw decoder.error("cannot call the kernel " + callee.name());
        } else if (header.parameters().size() != arguments || header.results().size() != results) {
            throw decoder.error("does not fit the declaration of " + callee.name());
        }
    }

    private static List<Variable> placesOf(
            CodeBuilder code, List<Variable> formals, BiConsumer<Register, Expression> move) {
        List<Variable> places = new ArrayList<>();
        for (Variable formal : formals) {
            int lanes = formal.layout().lanes();
            Variable place = formal.space() == Space.REG ? Variable.parameter(lanes * Long.BYTES) : formal;
            code.offsetOf(place);
            for (int lane = 0; place != formal && lane < lanes; lane++) {
                move.accept(
                        code.register(formal, formal.name() + (lanes == 1 ? "" : "." + lane)),
                        laneOf(code, place, lane));
            }
            places.add(place);
        }
        return places;
    }

    /** Visits each lane of an operand that is no variable itself, with the address at which it travels. */
    private static void forEachValue(
            Decoder decoder, Operand operand, Variable place, BiConsumer<Operand, Expression> move) {
        List<Operand> lanes = place.name().isEmpty() ? decoder.elements(operand) : List.of();
        for (int lane = 0; lane < lanes.size(); lane++) {
            move.accept(lanes.get(lane), laneOf(decoder.code(), place, lane));
        }
    }

    private static Expression laneOf(CodeBuilder code, Variable place, int lane) {
        return apply(IADD, code.addressOf(place), (long) lane * Long.BYTES);
    }

    private static Variable variableFor(Decoder decoder, Operand operand) {
        Variable variable = operand instanceof Operand.Name name
                        && decoder.find(name) instanceof Variable declared
                        && declared.space() == Space.PARAM
                        && decoder.code().spaceOf(declared) == Space.LOCAL
                ? declared
                : Variable.parameter(decoder.elements(operand).size() * Long.BYTES);
        decoder.code().offsetOf(variable);
        return variable;
    }

    private static Type typeOf(Decoder decoder, Operand operand, Type otherwise) {
        Register register = operand instanceof Operand.Name name ? decoder.register(name) : null;
        if (register == null) {
            return otherwise == Type.B128 ? Type.B64 : otherwise;
        }
        return Objects.requireNonNullElse(Type.named("b" + register.bits()), Type.PRED);
    }

    private static Expression load(CodeBuilder code, Expression place, Location location) {
        return new Expression.Access(site(code, false, location), Kind.LONG, List.of(place));
    }

    private static void store(CodeBuilder code, Expression place, Expression value, Location location) {
        code.add(new Statement.Evaluate(
                new Expression.Access(site(code, true, location), Kind.VOID, List.of(place, value))));
    }

    private static Site site(CodeBuilder code, boolean writes, Location location) {
        return code.site(number -> new Site(
                number, location, Space.LOCAL, 0, Long.BYTES, Long.BYTES, writes, Site.Order.WEAK, null, true));
    }
}
