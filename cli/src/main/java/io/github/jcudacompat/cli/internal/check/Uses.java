package io.github.jcudacompat.cli.internal.check;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds what a class uses of the packages under {@code jcuda}. */
final class Uses {
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("(?<=[()\\[;BCDFIJSZ]L|^L)jcuda/[^;]+");

    private Uses() {}

    /** One reference for each place that makes it. */
    static Stream<Reference> in(ClassNode type) {
        return Stream.of(
                        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                .map(Reference::toClass),
                        type.fields.stream().flatMap(field -> inDescriptor(field.desc)),
                        type.methods.stream().flatMap(method -> inDescriptor(method.desc)),
                        type.methods.stream()
                                .flatMap(method -> Stream.of(method.instructions.toArray()))
                                .flatMap(Uses::inInstruction))
                .flatMap(references -> references)
                .filter(reference -> reference.owner().startsWith("jcuda/"));
    }

    private static Stream<Reference> inInstruction(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Stream.of(new Reference(call.owner, call.name, call.desc));
        } else if (instruction instanceof FieldInsnNode access) {
            return Stream.of(new Reference(access.owner, access.name, access.desc));
        } else if (instruction instanceof TypeInsnNode use) {
            return inDescriptor(Type.getObjectType(use.desc).getDescriptor());
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
            return Stream.concat(
                    inDescriptor(lambda.desc), Stream.of(lambda.bsmArgs).flatMap(Uses::inConstant));
        }
        return instruction instanceof LdcInsnNode load ? inConstant(load.cst) : Stream.empty();
    }

    private static Stream<Reference> inConstant(Object constant) {
        if (constant instanceof Handle member) {
            return Stream.of(new Reference(member.getOwner(), member.getName(), member.getDesc()));
        }
        return constant instanceof Type type ? inDescriptor(type.getDescriptor()) : Stream.empty();
    }

    private static Stream<Reference> inDescriptor(String descriptor) {
        return CLASS_IN_DESCRIPTOR.matcher(descriptor).results().map(name -> Reference.toClass(name.group()));
    }
}
