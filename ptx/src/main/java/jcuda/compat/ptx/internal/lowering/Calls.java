package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.bitsOf;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static jcuda.compat.ptx.internal.ir.Expressions.toLong;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
            Type type = callee == null
                    ? Type.B64
                    : callee.header().parameters().get(sent.size()).layout().type();
            Variable variable = variableFor(decoder, argument);
            if (variable.name().isEmpty()) {
                Type given = typeOf(decoder, argument, type);
                store(code, variable, toLong(bitsOf(decoder.in(argument, given, false))), decoder.location());
            }
            sent.add(variable);
        }
        List<Variable> received =
                results.stream().map(result -> variableFor(decoder, result)).toList();
        code.pause(new Stop.Call(callee, received, sent, decoder.location()));
        for (int i = 0; i < received.size(); i++) {
            if (received.get(i).name().isEmpty()) {
                Type type = typeOf(decoder, results.get(i), Type.B64);
                Expression value = load(code, received.get(i), decoder.location());
                decoder.out(results.get(i), type, extend(value, type, Kind.of(type)), false);
            }
        }
    }

    /** Gives a function's parameters their places, and loads those that are registers. */
    static List<Variable> receive(CodeBuilder code, List<Variable> parameters, Location location) {
        List<Variable> places = new ArrayList<>();
        for (Variable parameter : parameters) {
            Variable place = placeOf(code, parameter);
            if (parameter.space() == Space.REG) {
                Register register = code.register(parameter, parameter.name());
                Expression value = load(code, place, location);
                code.assign(register, register.kind().isWide() ? value : toInt(value));
            }
            places.add(place);
        }
        return places;
    }

    /** The same for its results, of which it stores those that are registers. */
    static List<Variable> send(CodeBuilder code, List<Variable> results, Location location) {
        List<Variable> places = new ArrayList<>();
        for (Variable result : results) {
            Variable place = placeOf(code, result);
            if (result.space() == Space.REG) {
                Register register = code.register(result, result.name());
                store(
                        code,
                        place,
                        toLong(new Expression.Read(register, register.kind().asBits())),
                        location);
            }
            places.add(place);
        }
        return places;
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

    private static Variable placeOf(CodeBuilder code, Variable formal) {
        Variable place = formal.space() == Space.REG ? Variable.parameter(Long.BYTES) : formal;
        code.offsetOf(place);
        return place;
    }

    private static Variable variableFor(Decoder decoder, Operand operand) {
        Variable variable = operand instanceof Operand.Name name
                        && decoder.find(name) instanceof Variable declared
                        && declared.space() == Space.PARAM
                        && decoder.code().spaceOf(declared) == Space.LOCAL
                ? declared
                : Variable.parameter(Long.BYTES);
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

    private static Expression load(CodeBuilder code, Variable place, Location location) {
        return new Expression.Access(site(code, false, location), Kind.LONG, List.of(code.addressOf(place)));
    }

    private static void store(CodeBuilder code, Variable place, Expression value, Location location) {
        code.add(new Statement.Evaluate(
                new Expression.Access(site(code, true, location), Kind.VOID, List.of(code.addressOf(place), value))));
    }

    private static Site site(CodeBuilder code, boolean writes, Location location) {
        return code.site(number -> new Site(
                number, location, Space.LOCAL, 0, Long.BYTES, Long.BYTES, writes, Site.Order.WEAK, null, true));
    }
}
