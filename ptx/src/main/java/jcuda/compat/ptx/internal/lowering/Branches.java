package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.not;
import static org.apache.xbean.asm9.Opcodes.ISUB;

import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Target;
import jcuda.compat.ptx.internal.syntax.TargetList;
import jcuda.compat.ptx.internal.syntax.Type;
import org.jspecify.annotations.Nullable;

/** The instructions that decide where a thread goes on, apart from calls. */
final class Branches {
    private Branches() {}

    static void branch(Decoder decoder, @Nullable Expression condition) {
        decoder.has("uni");
        List<Target> target = List.of(target(decoder, decoder.operand(0)));
        decoder.code().add(new Statement.Jump(condition == null ? null : not(condition), target));
    }

    static void lower(Decoder decoder) {
        CodeBuilder code = decoder.code();
        decoder.has("uni");
        switch (decoder.opcode()) {
            case "ret" -> code.add(new Statement.Jump(null, List.of(code.end())));
            case "exit" -> code.pause(Stop.Plain.EXIT);
            case "brx" -> indexed(decoder);
            case "nanosleep" -> {
                decoder.in(0, decoder.type(Set.of(Type.U32)));
                code.keepInStep();
            }
            default -> code.pause(new Stop.Trap(decoder.location()));
        }
    }

    private static void indexed(Decoder decoder) {
        decoder.oneOf("idx");
        if (!(decoder.operand(1) instanceof Operand.Name name && decoder.find(name) instanceof TargetList list)) {
            throw decoder.error("needs a list of .branchtargets");
        }
        List<Target> targets = list.targets().stream()
                .map(label -> target(decoder, new Operand.Name(label, 0)))
                .toList();
        // In pieces, since a method's size is limited.
        int piece = 32;
        Expression index = decoder.in(0, Type.U32);
        for (int first = 0; first < targets.size(); first += piece) {
            List<Target> some = targets.subList(first, Math.min(first + piece, targets.size()));
            decoder.code().add(new Statement.Jump(apply(ISUB, index, first), some));
        }
        decoder.code().pause(new Stop.Trap(decoder.location()));
    }

    private static Target target(Decoder decoder, Operand operand) {
        if (operand instanceof Operand.Name name && decoder.find(name) instanceof Target target) {
            return target;
        }
        throw decoder.error(
                "needs a label" + (operand instanceof Operand.Name n ? ", which " + n.text() + " is not" : ""));
    }
}
