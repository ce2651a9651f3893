package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Majors;
import io.github.jcudacompat.generator.model.Struct;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the sizes and offsets of a library's structs as constants. */
final class LayoutsClass {
    private LayoutsClass() {}

    static JavaFile of(ClassName name, List<Struct> structs) {
        TypeSpec.Builder type = Specs.publicClass(
                        name, "Sizes and offsets of structs, as the C-level interface has them.")
                .addModifiers(Modifier.FINAL)
                .addMethod(Specs.PRIVATE_CONSTRUCTOR);
        structs.forEach(struct -> type.addType(layout(struct)));
        return Specs.file(name, type).build();
    }

    private static TypeSpec layout(Struct struct) {
        TypeSpec.Builder type = Specs.publicClass(Names.layout(struct), struct.doc())
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addField(constant("BYTES", struct.bytes()))
                .addMethod(Specs.PRIVATE_CONSTRUCTOR);
        Map<Field, Integer> presented = struct.offsets(Majors.PRESENTED);
        Map<Field, Integer> newest = struct.offsets(Majors.NEWEST);
        presented.forEach((field, offset) -> type.addField(constant(field.name(), offset)));
        if (!presented.equals(newest)) {
            type.addMethod(moves(presented, newest));
        }
        return type.build();
    }

    private static MethodSpec moves(Map<Field, Integer> presented, Map<Field, Integer> newest) {
        CodeBlock.Builder rows =
                CodeBlock.builder().add("return new int[][] {\n").indent();
        newest.forEach((field, offset) -> {
            if (presented.containsKey(field)) {
                rows.add("{$L, $L, $L},\n", field.name(), offset, field.bytes());
            }
        });
        return MethodSpec.methodBuilder("fieldsInCuda" + Majors.NEWEST)
                .addJavadoc("For each field in both layouts: its offset here, its offset there, and its size.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(int[][].class)
                .addCode(rows.unindent().add("};\n").build())
                .build();
    }

    private static FieldSpec constant(String name, int value) {
        return FieldSpec.builder(int.class, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer("$L", value)
                .build();
    }
}
