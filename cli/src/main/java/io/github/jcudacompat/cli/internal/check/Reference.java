package io.github.jcudacompat.cli.internal.check;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * A use of a class under {@code jcuda}, or of one of its members.
 *
 * @param owner the internal name of the class
 * @param name the member, or nothing for the class itself
 */
record Reference(String owner, String name, String descriptor) {
    static Reference toClass(String owner) {
        return new Reference(owner, "", "");
    }

    /** The package directly below {@code jcuda}, or nothing for that package itself. */
    static String libraryOf(String className) {
        String[] parts = className.split("/", -1);
        return parts.length > 2 ? parts[1] : "";
    }

    boolean isMethod() {
        return descriptor.startsWith("(");
    }

    /** Such as {@code JCuda.cudaMalloc}. */
    String shortName() {
        return owner.substring(owner.lastIndexOf('/') + 1) + (name.isEmpty() ? "" : "." + name);
    }

    /** With the package and the types of the parameters. */
    String longName() {
        String parameters = isMethod()
                ? Stream.of(Type.getArgumentTypes(descriptor))
                        .map(type -> type.getClassName().replaceAll(".*\\.", ""))
                        .collect(Collectors.joining(", ", "(", ")"))
                : "";
        return owner.replace('/', '.') + (name.isEmpty() ? "" : "." + name) + parameters;
    }
}
