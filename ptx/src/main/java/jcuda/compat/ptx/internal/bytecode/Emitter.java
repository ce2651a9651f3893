package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.ALOAD;
import static org.apache.xbean.asm9.Opcodes.ASTORE;
import static org.apache.xbean.asm9.Opcodes.BIPUSH;
import static org.apache.xbean.asm9.Opcodes.ICONST_0;
import static org.apache.xbean.asm9.Opcodes.ILOAD;
import static org.apache.xbean.asm9.Opcodes.INVOKESTATIC;
import static org.apache.xbean.asm9.Opcodes.INVOKEVIRTUAL;
import static org.apache.xbean.asm9.Opcodes.ISTORE;
import static org.apache.xbean.asm9.Opcodes.SIPUSH;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Expressions;
import jcuda.compat.ptx.internal.ir.Kind;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/** Writes the instructions of {@link SegmentCode#run}, and hands out its local variables. */
final class Emitter {
    /** The method's parameters. The first of the range counts up as the thread. */
    static final int BLOCK = 1;

    static final int REGISTERS = 2;
    static final int LOCAL_START = 3;
    static final int THREAD = 4;
    static final int END = 5;

    private final MethodVisitor method;
    private int locals = END + 1;

    Emitter(MethodVisitor method) {
        this.method = method;
    }

    static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    static String descriptorOf(Class<?> owner, String name) {
        return org.apache.xbean.asm9.Type.getMethodDescriptor(methodOf(owner, name));
    }

    MethodVisitor method() {
        return method;
    }

    /** A reference takes as much room as an int. */
    int newLocal(Kind kind) {
        int local = locals;
        locals += kind.isWide() ? 2 : 1;
        return local;
    }

    void instruction(int... opcodes) {
        for (int opcode : opcodes) {
            method.visitInsn(opcode);
        }
    }

    void load(Kind kind, int local) {
        method.visitVarInsn(kind.opcode(ILOAD), local);
    }

    void store(Kind kind, int local) {
        method.visitVarInsn(kind.opcode(ISTORE), local);
    }

    void loadObject(int local) {
        method.visitVarInsn(ALOAD, local);
    }

    void storeObject(int local) {
        method.visitVarInsn(ASTORE, local);
    }

    void push(int value) {
        if (value >= -1 && value <= 5) {
            method.visitInsn(ICONST_0 + value);
        } else if (value == (short) value) {
            method.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
        } else {
            method.visitLdcInsn(value);
        }
    }

    /** A NaN's bits survive, as the class file holds them as they are. */
    void push(Kind kind, long bits) {
        switch (kind) {
            case LONG -> method.visitLdcInsn(bits);
            case FLOAT -> method.visitLdcInsn(Float.intBitsToFloat((int) bits));
            case DOUBLE -> method.visitLdcInsn(Double.longBitsToDouble(bits));
            default -> push((int) bits);
        }
    }

    /** Gives the bits on the stack another kind of the same size. */
    void reinterpret(Kind from, Kind to) {
        if (Expressions.reinterpret(new Expression.Constant(from, 0), to) instanceof Expression.Call call) {
            invoke(call.method());
        }
    }

    void jump(int opcode, Label target) {
        method.visitJumpInsn(opcode, target);
    }

    void mark(Label label) {
        method.visitLabel(label);
    }

    void field(Class<?> owner, String name) {
        try {
            String descriptor = org.apache.xbean.asm9.Type.getDescriptor(
                    owner.getField(name).getType());
            method.visitFieldInsn(Opcodes.GETFIELD, nameOf(owner), name, descriptor);
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Takes a public method that is not overloaded. */
    void invoke(Class<?> owner, String name) {
        invoke(methodOf(owner, name));
    }

    void invoke(Method called) {
        method.visitMethodInsn(
                Modifier.isStatic(called.getModifiers()) ? INVOKESTATIC : INVOKEVIRTUAL,
                nameOf(called.getDeclaringClass()),
                called.getName(),
                org.apache.xbean.asm9.Type.getMethodDescriptor(called),
                false);
    }

    private static Method methodOf(Class<?> owner, String name) {
        for (Method candidate : owner.getMethods()) {
            if (candidate.getName().equals(name)) {
                return candidate;
            }
        }
        throw new LinkageError(owner + " has no method " + name);
    }
}
