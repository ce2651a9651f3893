package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.ConstantGroup;
import io.github.jcudacompat.generator.model.ConstantGroup.Constant;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a legacy class of constants, with its {@code stringFor}. */
final class ConstantClass {
    private ConstantClass() {}

    static JavaFile of(ConstantGroup group) {
        TypeSpec.Builder type = Specs.publicClass(group.type(), group.doc())
                .addAnnotations(Specs.deprecatedIf(group.deprecated()))
                .addFields(fields(group))
                .addMethod(Specs.PRIVATE_CONSTRUCTOR)
                .addMethod(stringFor(group));
        return Specs.file(group.type(), type).build();
    }

    static List<FieldSpec> fields(ConstantGroup group) {
        return group.constants().stream().map(ConstantClass::field).toList();
    }

    private static FieldSpec field(Constant constant) {
        ClassName handle = constant.handle();
        FieldSpec.Builder field = handle == null
                ? FieldSpec.builder(int.class, constant.name(), Modifier.FINAL).initializer("$L", constant.literal())
                : FieldSpec.builder(handle, constant.name())
                        .initializer("$T.withHandle(new $T(), $L)", Names.POINTER_FIELDS, handle, constant.literal());
        return field.addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addAnnotations(Specs.deprecatedIf(constant.deprecated()))
                .build();
    }

    private static MethodSpec stringFor(ConstantGroup group) {
        CodeBlock.Builder cases =
                CodeBlock.builder().add("return switch (n) {\n").indent();
        for (Constant constant : group.constants()) {
            if (constant.printed() != null) {
                cases.add("case $L -> $S;\n", constant.name(), constant.printed());
            }
        }
        cases.add("default -> $S + n;\n", "INVALID " + group.type().simpleName() + ": ");
        return MethodSpec.methodBuilder("stringFor")
                .addJavadoc("Returns the name of the constant with this value, or a text that says it has none.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(String.class)
                .addParameter(int.class, "n")
                .addCode(cases.unindent().add("};\n").build())
                .build();
    }
}
