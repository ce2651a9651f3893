package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Library;
import javax.lang.model.element.Modifier;

/** Writes the class that holds the implementation of a library's C-level interface. */
final class BackendClass {
    private BackendClass() {}

    static JavaFile of(Library library) {
        ClassName name = Names.backend(library);
        ClassName api = Names.api(library);
        FieldSpec slot = FieldSpec.builder(
                        ParameterizedTypeName.get(Names.API_SLOT, api),
                        "API",
                        Modifier.PUBLIC,
                        Modifier.STATIC,
                        Modifier.FINAL)
                .initializer(
                        "$1T.toolkitSlot($2T.INSTANCE,$W$3T.class,$W$4T.FUNCTION_COUNT,$W$4T::new)",
                        Names.BACKEND,
                        library.description(),
                        api,
                        Names.binding(library))
                .build();
        TypeSpec.Builder type = Specs.publicClass(name, "The implementation that all upper layers call.")
                .addModifiers(Modifier.FINAL)
                .addField(slot)
                .addMethod(Specs.PRIVATE_CONSTRUCTOR);
        return Specs.file(name, type).build();
    }
}
