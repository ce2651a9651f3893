package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Majors;
import javax.lang.model.element.Modifier;

/** Writes the C-level interface of a library. */
final class ApiInterface {
    private ApiInterface() {}

    static JavaFile of(Library library) {
        ClassName name = Names.api(library);
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("$L\n\n", library.doc())
                .addJavadoc("<p>Prototypes and layouts are those of CUDA $L, whichever is loaded.\n", Majors.PRESENTED)
                .addJavadoc("Pointers, handles and by-value structs are passed as addresses,\n")
                .addJavadoc("and so is the place for a struct that C returns.\n");
        for (Function function : library.linked()) {
            if (presents(function)) {
                type.addMethod(JavaTypes.cMethod(function)
                        .addJavadoc("$L\n", function.doc().replaceAll("\\{@link #", "{@code "))
                        .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                        .build());
            }
        }
        return Specs.file(name, type).build();
    }

    /** Whether the interface has the function. The others serve to adapt a newer CUDA to it. */
    static boolean presents(Function function) {
        return function.requireLink().majors().include(Majors.PRESENTED);
    }
}
