package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Struct;
import java.util.Locale;

/** The hand-written classes that generated code calls, and the names of the generated internal ones. */
final class Names {
    private static final String INTERNAL = "jcuda.compat.internal";

    static final ClassName POINTER = ClassName.get("jcuda", "Pointer");
    static final ClassName NATIVE_POINTER_OBJECT = ClassName.get("jcuda", "NativePointerObject");
    static final ClassName LOG_LEVEL = ClassName.get("jcuda", "LogLevel");
    static final ClassName SWITCHES = ClassName.get(INTERNAL + ".legacy", "Switches");
    static final ClassName STRUCT_TEXT = ClassName.get(INTERNAL + ".legacy", "StructText");
    static final ClassName ENUMS = ClassName.get(INTERNAL + ".facade", "Enums");
    static final ClassName LINKERS = ClassName.get(INTERNAL + ".link", "Linkers");
    static final ClassName LAZY_FUNCTIONS = ClassName.get(INTERNAL + ".nvidia", "LazyFunctions");
    static final ClassName ARGUMENTS = marshal("Arguments");
    static final ClassName ARRAY_ARGUMENTS = marshal("ArrayArguments");
    static final ClassName HOST_ARGUMENTS = marshal("HostArguments");
    static final ClassName C_STRINGS = marshal("CStrings");
    static final ClassName COMPLEX_VALUES = marshal("ComplexValues");
    static final ClassName COPY = marshal("Copy");
    static final ClassName FRAME = ClassName.get(INTERNAL + ".link", "Frame");
    static final ClassName HANDLES = marshal("Handles");
    static final ClassName KERNEL_ARGUMENTS = marshal("KernelArguments");
    static final ClassName PACKED_ARGUMENTS = marshal("PackedArguments");
    static final ClassName LIFECYCLE = marshal("Lifecycle");
    static final ClassName LIMITS = marshal("Limits");
    static final ClassName STREAM_LOCK = ClassName.get("jcuda.compat.internal.backend", "StreamLock");
    static final ClassName VETO = marshal("Veto");
    static final ClassName POINTER_FIELDS = marshal("PointerFields");

    private Names() {}

    static ClassName api(Library library) {
        return ClassName.get(library.internals() + ".api", library.name() + "Api");
    }

    static ClassName binding(Library library) {
        return ClassName.get(library.internals() + ".nvidia", library.name() + "Binding");
    }

    /** The constant that holds the implementation of the library's C-level interface. */
    static CodeBlock slot(Library library) {
        return CodeBlock.of(
                "$T.$L",
                library.backend(),
                library.name().replaceAll("\\B(?=[A-Z])", "_").toUpperCase(Locale.ROOT));
    }

    static ClassName scalars(Library library) {
        return ClassName.get(library.internals() + ".marshal", "Scalars");
    }

    static ClassName handleStreams(Library library) {
        return ClassName.get(library.internals() + ".marshal", "HandleStreams");
    }

    static ClassName codec(Struct struct) {
        return struct.type().peerClass("Structs");
    }

    /** The class of a struct's offsets, named so that it cannot be taken for the struct's legacy class. */
    static ClassName layout(Struct struct) {
        return struct.layouts().nestedClass(capitalised(struct.type().simpleName()));
    }

    static String capitalised(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    static ClassName marshal(String name) {
        return ClassName.get(INTERNAL + ".marshal", name);
    }
}
