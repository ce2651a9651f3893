package io.github.jcudacompat.cli.internal.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.cuda.CudaDispatcher;
import jcuda.compat.cpu.internal.device.Api;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What our jars offer. It is read from their classes, so it cannot fall behind them. */
final class Surface {
    static final Set<String> SIBLINGS =
            Set.of("jcudnn", "jcufft", "jcurand", "jcusolver", "jcusparse", "jnvgraph", "jnpp", "jcudpp");

    private static final Set<String> REPLACED = Set.of("", "runtime", "driver", "nvrtc", "nvptxcompiler", "jcublas");
    private static final Set<String> ENTRY_CLASSES = Set.of("jcuda/runtime/JCuda", "jcuda/driver/JCudaDriver");
    /** Legacy methods that are plain Java, or other names of functions that the CPU back end has. */
    private static final Pattern WITHOUT_A_FUNCTION = Pattern.compile("(?!cu).*|cudaThread.*|cudaCreateChannelDesc");

    private final Map<Reference, String> unsupported = new HashMap<>();
    private final Set<String> onTheCpu = new CudaDispatcher(Api.DRIVER).functions();

    Surface() {
        for (String entry : ENTRY_CLASSES) {
            for (MethodNode method : read(entry).methods) {
                refusalIn(method)
                        .ifPresent(reason -> unsupported.put(new Reference(entry, method.name, method.desc), reason));
            }
        }
    }

    /** Whether a class lies in one of the packages of {@code org.jcuda:jcuda} and {@code org.jcuda:jcublas}. */
    static boolean replaces(String className) {
        return className.startsWith("jcuda/") && REPLACED.contains(Reference.libraryOf(className));
    }

    static boolean isOfASibling(String className) {
        return className.startsWith("jcuda/") && SIBLINGS.contains(Reference.libraryOf(className));
    }

    boolean has(Reference reference) {
        try {
            Class<?> type = Class.forName(reference.owner().replace('/', '.'), false, Surface.class.getClassLoader());
            return reference.name().isEmpty()
                    || membersOf(type).anyMatch((reference.name() + reference.descriptor())::equals);
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return false;
        }
    }

    /** Why a method that links does not work. */
    Optional<String> whyUnsupported(Reference reference) {
        return Optional.ofNullable(unsupported.get(reference));
    }

    boolean needsGpu(Reference reference) {
        if (!reference.isMethod() || !ENTRY_CLASSES.contains(reference.owner())) {
            return reference.name().matches("nvrtcCompileProgram|nvPTXCompilerCompile");
        }
        return !onTheCpu.contains(reference.name())
                && !WITHOUT_A_FUNCTION.matcher(reference.name()).matches();
    }

    private static Stream<String> membersOf(Class<?> type) {
        Stream<String> own = Stream.of(
                        Stream.of(type.getDeclaredConstructors())
                                .filter(Surface::isVisible)
                                .map(member -> "<init>" + Type.getConstructorDescriptor(member)),
                        Stream.of(type.getDeclaredMethods())
                                .filter(Surface::isVisible)
                                .map(member -> member.getName() + Type.getMethodDescriptor(member)),
                        Stream.of(type.getDeclaredFields())
                                .filter(Surface::isVisible)
                                .map(member -> member.getName() + Type.getDescriptor(member.getType())))
                .flatMap(members -> members);
        Class<?> parent = type.isInterface() ? Object.class : type.getSuperclass();
        return parent == null ? own : Stream.concat(own, membersOf(parent).filter(name -> !name.startsWith("<init>")));
    }

    private static boolean isVisible(Member member) {
        return Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers());
    }

    /** Such a method gives its reason, as the last constant that it loads, to an exception or to {@code refuse}. */
    private static Optional<String> refusalIn(MethodNode method) {
        String text = "";
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LdcInsnNode load) {
                text = String.valueOf(load.cst).replace(method.name + ": ", "");
            } else if (instruction instanceof MethodInsnNode call
                    && call.owner.endsWith("/UnsupportedOperationException")) {
                return Optional.of("It throws, as upstream's does: " + text + ".");
            } else if (instruction instanceof MethodInsnNode call && call.name.equals("refuse")) {
                return Optional.of("It gives \"not supported\": " + text + ".");
            }
        }
        return Optional.empty();
    }

    private static ClassNode read(String className) {
        try (InputStream bytes = Surface.class.getResourceAsStream("/" + className + ".class")) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
            return type;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
