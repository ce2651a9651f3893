package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.generator.model.Struct.Legacy;
import io.github.jcudacompat.generator.model.Struct.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes the legacy class of a struct. */
final class StructClass {
    private StructClass() {}

    static JavaFile of(Struct struct) {
        Legacy legacy = Objects.requireNonNull(struct.legacy());
        TypeSpec.Builder type = Specs.publicClass(struct.type(), struct.doc())
                .addAnnotations(Specs.deprecatedIf(legacy.deprecated()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("Makes a struct with default values.\n")
                        .addCode(Specs.origin(struct.place()))
                        .addModifiers(Modifier.PUBLIC)
                        .build());
        if (legacy.handle()) {
            type.superclass(Names.NATIVE_POINTER_OBJECT);
        }
        legacy.constructors().forEach(constructor -> type.addMethod(constructor(constructor)));
        for (Field field : struct.fields()) {
            type.addField(field(field));
            if (field.type().kind() == Kind.STRING) {
                type.addMethods(textAccessors(field));
            }
        }
        type.addMethods(textMethods(struct, legacy));
        return Specs.file(struct.type(), type).build();
    }

    private static FieldSpec field(Field field) {
        TypeName type = JavaTypes.legacy(field);
        FieldSpec.Builder spec =
                FieldSpec.builder(type, field.name()).addAnnotations(Specs.deprecatedIf(field.deprecated()));
        if (field.access() != Field.Access.HIDDEN) {
            spec.addModifiers(Modifier.PUBLIC);
        }
        if (field.access() == Field.Access.FINAL) {
            spec.addModifiers(Modifier.FINAL);
        }
        if (field.initial() != null) {
            spec.initializer("$L", field.initial());
        } else if (type instanceof ArrayTypeName array) {
            spec.initializer("new $T[$L]", array.componentType(), field.length());
        } else if (!type.isPrimitive()) {
            spec.initializer("new $T()", type);
        }
        return spec.build();
    }

    private static MethodSpec constructor(Struct.Constructor shape) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addJavadoc("Makes a struct with the given values.\n")
                .addAnnotations(Specs.deprecatedIf(shape.deprecated()))
                .addModifiers(Modifier.PUBLIC);
        for (Field field : shape.fields()) {
            boolean narrowed = shape.narrow() && field.type().kind() == Kind.LONG;
            constructor.addParameter(narrowed ? TypeName.INT : JavaTypes.legacy(field), field.name());
            constructor.addStatement("this.$1L = $1L", field.name());
        }
        return constructor.build();
    }

    private static List<MethodSpec> textAccessors(Field field) {
        String property = Names.capitalised(field.name());
        return List.of(
                MethodSpec.methodBuilder("get" + property)
                        .addJavadoc("Returns {@link #$L} as text.\n", field.name())
                        .addModifiers(Modifier.PUBLIC)
                        .returns(String.class)
                        .addStatement("return $T.decode($L)", Names.STRUCT_TEXT, field.name())
                        .build(),
                MethodSpec.methodBuilder("set" + property)
                        .addJavadoc("Stores as much of the text in {@link #$L} as fits.\n", field.name())
                        .addModifiers(Modifier.PUBLIC)
                        .addParameter(String.class, "text")
                        .addStatement("$T.encode(text, $L)", Names.STRUCT_TEXT, field.name())
                        .build());
    }

    private static List<MethodSpec> textMethods(Struct struct, Legacy legacy) {
        if (legacy.text() == Text.NONE) {
            return List.of();
        }
        if (legacy.text() == Text.IDENTITY) {
            return List.of(Specs.toStringMethod()
                    .addStatement("return super.toString()")
                    .build());
        }
        List<MethodSpec> methods = new ArrayList<>();
        methods.add(Specs.toStringMethod()
                .addStatement("return text().oneLine($S)", legacy.label())
                .build());
        if (legacy.title() != null) {
            methods.add(MethodSpec.methodBuilder("toFormattedString")
                    .addJavadoc("Returns the fields, one on each line.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .returns(String.class)
                    .addStatement("return text().lines($S)", legacy.title())
                    .build());
        }
        methods.add(text(struct, legacy));
        return methods;
    }

    private static MethodSpec text(Struct struct, Legacy legacy) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("text")
                .addModifiers(Modifier.PRIVATE)
                .returns(Names.STRUCT_TEXT)
                .addStatement("$1T text = new $1T($2L)", Names.STRUCT_TEXT, legacy.text() == Text.TRAILING);
        if (legacy.handle()) {
            method.addStatement("text.add($S + Long.toHexString(getNativePointer()))", "nativePointer=0x");
        }
        for (Field field : struct.fields()) {
            Field.Printing printing = field.printing();
            if (printing == null) {
                continue;
            }
            String label = legacy.text() == Text.BARE ? "" : printing.label() + "=";
            String condition = field.when() == null ? "" : "if (" + field.when() + ") ";
            method.addStatement("$Ltext.add($S + $L)", condition, label, printedValue(field, printing));
            if (printing.also() != null) {
                method.addStatement("text.add($S + $L)", printing.also() + "=", printing.also());
            }
        }
        return method.addStatement("return text").build();
    }

    private static CodeBlock printedValue(Field field, Field.Printing printing) {
        if (printing.shown() != null) {
            return CodeBlock.of("$L", printing.shown());
        }
        String name = field.name();
        ClassName constants = printing.constants();
        if (constants != null) {
            return field.type().isArray()
                    ? CodeBlock.of("$T.names($L, $T::stringFor)", Names.STRUCT_TEXT, name, constants)
                    : CodeBlock.of("$T.stringFor($L)", constants, name);
        }
        if (field.type().kind() == Kind.STRING) {
            return CodeBlock.of("$T.decode($L)", Names.STRUCT_TEXT, name);
        }
        if (!field.type().isArray()) {
            return CodeBlock.of("$L", name);
        }
        return field.type().kind() == Kind.BYTE
                ? CodeBlock.of("$T.of().formatHex($L)", HexFormat.class, name)
                : CodeBlock.of("$T.toString($L)", Arrays.class, name);
    }
}
