package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Pieces that all generated classes share. */
final class Specs {
    static final AnnotationSpec NULLABLE = AnnotationSpec.builder(ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    static final AnnotationSpec USES_DEPRECATED = AnnotationSpec.builder(SuppressWarnings.class)
            .addMember("value", "$S", "deprecation")
            .build();

    static final MethodSpec PRIVATE_CONSTRUCTOR =
            MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build();

    private Specs() {}

    static JavaFile.Builder file(ClassName name, TypeSpec.Builder type) {
        return JavaFile.builder(name.packageName(), type.build())
                .addFileComment("Generated from src/main/tables. Change the table, not this file.")
                .skipJavaLangImports(true)
                .indent("    ");
    }

    static TypeSpec.Builder publicClass(ClassName name, String doc) {
        return TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC).addJavadoc("$L\n", doc);
    }

    static MethodSpec.Builder toStringMethod() {
        return MethodSpec.methodBuilder("toString")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(String.class);
    }

    /** A list of arguments that may break after any comma. */
    static CodeBlock wrapped(Stream<String> arguments) {
        return arguments.map(name -> CodeBlock.of("$L", name)).collect(CodeBlock.joining(",$W"));
    }

    static List<AnnotationSpec> deprecatedIf(boolean deprecated) {
        return deprecated ? List.of(AnnotationSpec.builder(Deprecated.class).build()) : List.of();
    }

    /** The comment by which a reader, and the check of the generated code, finds the row behind it. */
    static CodeBlock origin(String place) {
        return CodeBlock.of("// $L\n", place);
    }
}
