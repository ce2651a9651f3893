package jcuda.compat.ptx.internal.bytecode;

import static org.apache.xbean.asm9.Opcodes.ACC_FINAL;
import static org.apache.xbean.asm9.Opcodes.ACC_PUBLIC;
import static org.apache.xbean.asm9.Opcodes.ALOAD;
import static org.apache.xbean.asm9.Opcodes.INVOKESPECIAL;

import jcuda.compat.ptx.internal.flow.Segment;
import jcuda.compat.ptx.internal.grid.SegmentCode;
import jcuda.compat.ptx.internal.grid.SegmentCompiler;
import jcuda.compat.ptx.internal.grid.Subprogram;
import jcuda.compat.ptx.internal.grid.Variant;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/** Compiles and loads one kernel's segments. The JVM unloads them together, once the kernel is unreachable. */
public final class SegmentClasses extends ClassLoader implements SegmentCompiler {
    private int count;

    public SegmentClasses() {
        super(SegmentClasses.class.getClassLoader());
    }

    @Override
    public synchronized Result compile(Subprogram function, Segment segment, Variant variant) {
        // The name is for profilers.
        String routine = function.code().routine().name();
        String name =
                "ptx/" + routine.substring(0, Math.min(routine.length(), 100)).replace('.', '_') + "$" + count++;
        String object = Emitter.nameOf(Object.class);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(Opcodes.V1_8, ACC_PUBLIC | ACC_FINAL, name, null, object, new String[] {
            Emitter.nameOf(SegmentCode.class)
        });
        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, object, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        MethodVisitor run =
                writer.visitMethod(ACC_PUBLIC, "run", Emitter.descriptorOf(SegmentCode.class, "run"), null, null);
        int bytes = new SegmentWriter(new Emitter(run), function, segment, variant).write();
        byte[] file = writer.toByteArray();
        try {
            Class<?> type = defineClass(null, file, 0, file.length);
            return new Result((SegmentCode) type.getConstructor().newInstance(), bytes);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
