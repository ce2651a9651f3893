package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.constant;

import java.util.List;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.Instruction;
import jcuda.compat.ptx.internal.syntax.Line;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Target;
import jcuda.compat.ptx.internal.syntax.Type;
import jcuda.compat.ptx.internal.syntax.Variable;

/** Turns a function's instructions into statements. */
public final class Lowering {
    private Lowering() {}

    /** Throws a {@link PtxException} at the first faulty instruction. */
    public static Code lower(Routine routine) {
        CodeBuilder code = new CodeBuilder(routine);
        Routine.Header header = routine.header();
        Location start = new Location(header.line(), null);
        List<Variable> parameters =
                code.isKernel() ? header.parameters() : Calls.receive(code, header.parameters(), start);
        String unsupported = null;
        for (Line line : routine.body()) {
            if (line instanceof Target target) {
                code.add(new Statement.Mark(target));
            } else if (line instanceof Instruction instruction) {
                try {
                    lower(code, instruction);
                } catch (UnsupportedException e) {
                    unsupported = unsupported != null
                            ? unsupported
                            : e.getMessage() + ": " + instruction.name() + " at " + instruction.location();
                }
            }
        }
        code.add(new Statement.Mark(code.end()));
        List<Variable> results = Calls.send(code, header.results(), start);
        code.pause(code.isKernel() ? Stop.Plain.EXIT : Stop.Plain.RETURN);
        return code.build(results, parameters, unsupported);
    }

    private static void lower(CodeBuilder code, Instruction instruction) {
        Decoder decoder = new Decoder(code, instruction);
        Operand guard = instruction.guard();
        Expression runs = guard == null ? null : decoder.in(guard, Type.PRED, false);
        if (decoder.opcode().equals("bra")) {
            Branches.branch(decoder, runs);
        } else if (runs == null) {
            dispatch(decoder);
        } else {
            Target skipped = new Target("");
            code.add(new Statement.Jump(runs, List.of(skipped)));
            dispatch(decoder);
            code.add(new Statement.Mark(skipped));
        }
        decoder.finish();
    }

    private static void dispatch(Decoder decoder) {
        switch (decoder.opcode()) {
            case "add", "sub", "mul", "mad", "div", "abs", "neg", "min", "max" -> {
                Type type = decoder.peekType();
                if (type != null && type.isFloat()) {
                    RealArithmetic.lower(decoder);
                } else {
                    IntegerArithmetic.lower(decoder);
                }
            }
            case "addc", "subc", "madc", "mul24", "mad24", "sad", "rem", "dp4a", "dp2a", "vabsdiff2", "vabsdiff4" ->
                IntegerArithmetic.lower(decoder);
            case "fma", "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh", "copysign", "testp" ->
                RealArithmetic.lower(decoder);
            case "and", "or", "xor", "not", "cnot", "lop3", "shl", "shr", "shf", "prmt" -> BitOperations.lower(decoder);
            case "popc", "clz", "brev", "bfind", "fns", "bfe", "bfi", "szext", "bmsk" -> BitOperations.lower(decoder);
            case "set", "setp", "selp", "slct" -> Comparisons.lower(decoder);
            case "mov", "cvta", "isspacep" -> Moves.lower(decoder);
            case "cvt" -> Converting.lower(decoder);
            case "ld", "ldu", "st", "atom", "red", "cp", "membar", "fence" -> MemoryAccesses.lower(decoder);
            case "bar", "barrier", "shfl", "vote", "match", "redux", "activemask", "elect" ->
                Synchronization.lower(decoder);
            case "brx", "ret", "exit", "trap", "brkpt", "nanosleep" -> Branches.lower(decoder);
            case "call" -> Calls.lower(decoder);
            case "createpolicy" -> {
                decoder.out(0, Type.B64, constant(0L));
                ignore(decoder);
            }
            case "prefetch", "prefetchu", "applypriority", "discard", "pmevent", "setmaxnreg", "griddepcontrol" ->
                ignore(decoder);
            default -> throw new UnsupportedException(featureOf(decoder));
        }
    }

    /** It only tunes a GPU. */
    private static void ignore(Decoder decoder) {
        decoder.ignore(modifier -> true);
        for (int i = 0; i < decoder.operandCount(); i++) {
            decoder.operand(i);
        }
    }

    private static String featureOf(Decoder decoder) {
        return switch (decoder.opcode()) {
            case "tex", "tld4", "txq", "istypep" -> "textures";
            case "suld", "sust", "sured", "suq" -> "surfaces";
            case "mma", "wmma", "wgmma", "tcgen05", "ldmatrix", "stmatrix", "movmatrix", "tensormap" -> "tensor cores";
            case "mapa", "getctarank", "clusterlaunchcontrol" -> "clusters";
            case "mbarrier" -> "barriers in memory";
            case "multimem" -> "memory on several GPUs";
            case "alloca", "stacksave", "stackrestore" -> "alloca";
            default -> {
                if (!decoder.opcode().matches("v(add|sub|avrg|absdiff|min|max|shl|shr|mad|set)[24]?")) {
                    throw PtxException.at(decoder.location().ptxLine(), "there is no instruction " + decoder.opcode());
                }
                yield "video instructions";
            }
        };
    }
}
