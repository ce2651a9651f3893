package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.call;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.IXOR;

import java.util.Locale;
import java.util.regex.Pattern;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Special;
import org.jspecify.annotations.Nullable;

/** The registers that a GPU fills, such as {@code %tid.x}. */
final class SpecialRegisters {
    private static final int WARP = 32;
    private static final Pattern ALWAYS_ZERO = Pattern.compile("%(envreg\\d\\d?|pm[0-7](_64)?|[nc]?\\w*id\\.w)");

    private SpecialRegisters() {}

    /** Null for any other name. */
    static @Nullable Expression read(String name, CodeBuilder code) {
        return switch (name) {
            case "%tid.x", "%tid.y", "%tid.z", "%ntid.x", "%ntid.y", "%ntid.z", "%smid", "%nsmid" -> byName(name);
            case "%ctaid.x", "%ctaid.y", "%ctaid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z" -> byName(name);
            case "%laneid" -> lane();
            case "%warpid" -> apply(IUSHR, new Expression.Given(Special.THREAD), 5);
            case "%nwarpid" -> constant(WARP);
            case "%gridid" -> new Expression.Given(Special.GRID_ID);
            case "%lanemask_eq" -> apply(ISHL, constant(1), lane());
            case "%lanemask_ge" -> apply(ISHL, constant(-1), lane());
            case "%lanemask_gt" -> apply(ISHL, constant(-2), lane());
            case "%lanemask_lt" -> apply(IXOR, apply(ISHL, constant(-1), lane()), -1);
            case "%lanemask_le" -> apply(IXOR, apply(ISHL, constant(-2), lane()), -1);
            case "%dynamic_smem_size" -> new Expression.Given(Special.DYNAMIC_SHARED_BYTES);
            case "%total_smem_size" -> new Expression.Given(Special.TOTAL_SHARED_BYTES);
            // Cooperative groups find the grid's barrier through these two.
            case "%envreg1" -> new Expression.Given(Special.WORKSPACE_HIGH);
            case "%envreg2" -> new Expression.Given(Special.WORKSPACE_LOW);
            case "%clock", "%clock64", "%globaltimer", "%globaltimer_lo" -> clock(code);
            case "%clock_hi", "%globaltimer_hi" -> apply(IUSHR, clock(code), Integer.SIZE);
            default -> {
                if (name.startsWith("%") && (name.contains("cluster") || name.contains("smem"))) {
                    throw new UnsupportedException("the register " + name);
                }
                yield ALWAYS_ZERO.matcher(name).matches() ? constant(0) : null;
            }
        };
    }

    static Expression lane() {
        return apply(IAND, new Expression.Given(Special.THREAD), WARP - 1);
    }

    private static Expression byName(String name) {
        return new Expression.Given(
                Special.valueOf(name.substring(1).replace('.', '_').toUpperCase(Locale.ROOT)));
    }

    /** It runs at 1 GHz. The stop lets a block's threads wait for it together, and not one after the other. */
    private static Expression clock(CodeBuilder code) {
        code.keepInStep();
        return call(System.class, "nanoTime");
    }
}
