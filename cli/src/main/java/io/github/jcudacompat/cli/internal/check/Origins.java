package io.github.jcudacompat.cli.internal.check;

import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Where the values in one method come from, looking through its local variables. */
final class Origins {
    /**
     * A place that holds an int across methods: a field, or a method's result or parameter.
     *
     * @param slot the local variable in which a parameter arrives, or {@link #RESULT}
     */
    record Holder(Reference member, int slot) {
        static final int RESULT = -1;
    }

    private final Reference method;
    private final Frame<SourceValue>[] frames;

    Origins(String owner, MethodNode node) throws AnalyzerException {
        this.method = new Reference(owner, node.name, node.desc);
        this.frames = new Analyzer<>(new ThroughCopies()).analyze(owner, node);
    }

    Reference method() {
        return method;
    }

    /** The carriers of a value on the stack before an instruction, counted from the top. */
    Stream<Holder> carriers(int instruction, int depth) {
        return producers(instruction, depth).flatMap(producer -> {
            if (producer instanceof MethodInsnNode call) {
                return Stream.of(new Holder(new Reference(call.owner, call.name, call.desc), Holder.RESULT));
            } else if (producer instanceof FieldInsnNode field) {
                return Stream.of(new Holder(new Reference(field.owner, field.name, field.desc), Holder.RESULT));
            }
            return producer instanceof VarInsnNode parameter
                    ? Stream.of(new Holder(method, parameter.var))
                    : Stream.empty();
        });
    }

    /** The constants that such a value may be. */
    Stream<Integer> constants(int instruction, int depth) {
        return producers(instruction, depth).flatMap(producer -> {
            int opcode = producer.getOpcode();
            if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
                return Stream.of(opcode - Opcodes.ICONST_0);
            } else if (producer instanceof IntInsnNode push) {
                return Stream.of(push.operand);
            }
            return producer instanceof LdcInsnNode load && load.cst instanceof Integer number
                    ? Stream.of(number)
                    : Stream.empty();
        });
    }

    private Stream<AbstractInsnNode> producers(int instruction, int depth) {
        Frame<SourceValue> frame = frames[instruction];
        return frame == null ? Stream.empty() : frame.getStack(frame.getStackSize() - 1 - depth).insns.stream();
    }

    private static final class ThroughCopies extends SourceInterpreter {
        ThroughCopies() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return new SourceValue(type.getSize(), new VarInsnNode(Opcodes.ILOAD, local));
        }
    }
}
