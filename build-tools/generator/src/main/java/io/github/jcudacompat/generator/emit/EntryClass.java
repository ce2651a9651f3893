package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.ConstantGroup;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes a legacy entry class such as {@code JCuda}. */
final class EntryClass {
    private EntryClass() {}

    static JavaFile of(Library library, Library.Legacy legacy, List<ConstantGroup> constants) {
        TypeSpec.Builder type = Specs.publicClass(legacy.type(), library.doc())
                .addJavadoc("\n<p>Methods return a {@link $T} unless they say otherwise.\n", legacy.status())
                .addAnnotation(Specs.USES_DEPRECATED)
                .addMethod(Specs.PRIVATE_CONSTRUCTOR.toBuilder()
                        .addCode(Specs.origin(library.place()))
                        .build());
        if (legacy.settings() == null) {
            type.addMethods(settings());
        }
        if (legacy.initialize()) {
            type.addMethod(initialize(library));
        }
        constants.stream()
                .filter(group -> group.type().equals(legacy.type()))
                .forEach(group -> type.addFields(ConstantClass.fields(group)));
        type.addField(FieldSpec.builder(Names.SETTINGS, "SETTINGS", Modifier.STATIC, Modifier.FINAL)
                .initializer(settingsOf(legacy))
                .build());
        library.functions().stream()
                .filter(function -> !(function.body() instanceof Function.Internal))
                .forEach(function -> type.addMethod(EntryMethod.of(library, legacy, function)));

        JavaFile.Builder file = Specs.file(legacy.type(), type).addStaticImport(Names.LINKERS, "memory");
        if (legacy.routineStream() != null) {
            file.addStaticImport(Names.HANDLE_STREAMS, "*").addStaticImport(Names.backend(library), "API");
        }
        legacy.helpers().forEach(helper -> file.addStaticImport(helper, "*"));
        return file.build();
    }

    private static CodeBlock settingsOf(Library.Legacy legacy) {
        if (legacy.settings() != null) {
            return CodeBlock.of("$L.SETTINGS", legacy.settings());
        }
        String explainer =
                Objects.requireNonNullElse(legacy.explainer(), legacy.status().simpleName() + "::stringFor");
        String causes = Objects.requireNonNullElse(legacy.causes(), "status -> \"\"");
        return CodeBlock.of("new $T($T::stringFor, $L, $L)", Names.SETTINGS, legacy.status(), explainer, causes);
    }

    private static MethodSpec initialize(Library library) {
        return control("initialize", "Loads the library now, which otherwise happens at the first call.")
                .addJavadoc("\n@throws UnsatisfiedLinkError if it cannot be loaded\n")
                .addStatement("$L.get()", Names.slot(library))
                .build();
    }

    private static List<MethodSpec> settings() {
        return List.of(
                control("setLogLevel", "From {@code LOG_TRACE} up, each call is announced on standard output.")
                        .addParameter(Names.LOG_LEVEL, "logLevel")
                        .addStatement("SETTINGS.setLogLevel(logLevel)")
                        .build(),
                control("setExceptionsEnabled", "When on, any status but success throws a {@link jcuda.CudaException}.")
                        .addParameter(boolean.class, "enabled")
                        .addStatement("SETTINGS.setExceptionsEnabled(enabled)")
                        .build());
    }

    private static MethodSpec.Builder control(String name, String doc) {
        return MethodSpec.methodBuilder(name).addJavadoc("$L\n", doc).addModifiers(Modifier.PUBLIC, Modifier.STATIC);
    }
}
