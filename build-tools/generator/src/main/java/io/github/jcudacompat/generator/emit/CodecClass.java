package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Majors;
import io.github.jcudacompat.generator.model.Struct;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes the class that moves a package's structs between their legacy objects and native memory. */
final class CodecClass {
    private CodecClass() {}

    static JavaFile of(List<Struct> structs) {
        ClassName name = Names.codec(structs.get(0));
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addJavadoc("Moves structs between their legacy objects and native memory.\n")
                .addAnnotation(Specs.USES_DEPRECATED)
                .addModifiers(Modifier.FINAL)
                .addMethod(Specs.PRIVATE_CONSTRUCTOR);
        structs.forEach(struct -> type.addMethod(writer(struct)).addMethod(reader(struct)));
        return Specs.file(name, type).addStaticImport(Names.LINKERS, "memory").build();
    }

    private static MethodSpec writer(Struct struct) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("write")
                .addJavadoc("Fills the zeroed memory at the address, and returns the address. Null stands for zeros.\n")
                .addModifiers(Modifier.STATIC)
                .returns(long.class)
                .addCode(Specs.origin(struct.place()))
                .addParameter(Names.FRAME, "frame")
                .addParameter(String.class, "function")
                .addParameter(struct.type().annotated(Specs.NULLABLE), "value")
                .addParameter(long.class, "address")
                .addStatement("if (value == null) return address");
        for (Field field : struct.offsets(Majors.PRESENTED).keySet()) {
            method.addStatement("$L$L", guard(field), write(field, address(struct, field)));
        }
        return method.addStatement("return address").build();
    }

    private static CodeBlock write(Field field, CodeBlock at) {
        String value = "value." + field.name();
        if (field.isArray()) {
            return CodeBlock.of(
                    "$T.write(function, $S, $L, $L, $L)",
                    Names.ARRAY_ARGUMENTS,
                    field.name(),
                    value,
                    field.length(),
                    at);
        }
        return switch (field.type().kind()) {
            case BYTE, SHORT, INT, LONG, FLOAT -> CodeBlock.of("memory().put$L($L, $L)", accessor(field), at, value);
            case STRUCT -> CodeBlock.of("write(frame, function, $L, $L)", value, at);
            case HANDLE -> CodeBlock.of("memory().putLong($L, $T.handle($L))", at, Names.POINTER_ARGUMENTS, value);
            case RAW -> CodeBlock.of("memory().putLong($L, $T.raw($L))", at, Names.POINTER_ARGUMENTS, value);
            case DEVICE ->
                CodeBlock.of(
                        "memory().putLong($L, $T.device(function, $S, $L))",
                        at,
                        Names.POINTER_ARGUMENTS,
                        field.name(),
                        value);
            case ARGUMENTS ->
                CodeBlock.of(
                        "memory().putLong($L, $T.in(frame, function, value.$L, $L))",
                        at,
                        Names.KERNEL_ARGUMENTS,
                        field.type().extent(),
                        value);
            case PACKED ->
                CodeBlock.of("memory().putLong($L, $T.in(frame, function, $L))", at, Names.PACKED_ARGUMENTS, value);
            default -> throw new IllegalArgumentException("A struct cannot hold a field such as " + field.name());
        };
    }

    private static MethodSpec reader(Struct struct) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("read")
                .addJavadoc("Fills the object, or a new one if it is null, and returns it.\n")
                .addModifiers(Modifier.STATIC)
                .returns(struct.type())
                .addCode(Specs.origin(struct.place()))
                .addParameter(long.class, "address")
                .addParameter(struct.type().annotated(Specs.NULLABLE), "existing")
                .addStatement("$1T value = existing == null ? new $1T() : existing", struct.type());
        for (Field field : struct.offsets(Majors.PRESENTED).keySet()) {
            String assignment = field.access() == Field.Access.FINAL ? "" : "value." + field.name() + " = ";
            method.addStatement("$L$L$L", guard(field), assignment, read(struct, field));
        }
        return method.addStatement("return value").build();
    }

    private static CodeBlock read(Struct struct, Field field) {
        CodeBlock at = address(struct, field);
        boolean borrowed = Objects.requireNonNull(struct.legacy()).borrowed();
        String value = "value." + field.name();
        if (JavaTypes.legacy(field) instanceof ArrayTypeName array) {
            return CodeBlock.of(
                    "$T.refill($L, $L, new $T[$L])",
                    Names.ARRAY_ARGUMENTS,
                    at,
                    value,
                    array.componentType(),
                    field.length());
        }
        return switch (field.type().kind()) {
            case BYTE, SHORT, INT, LONG, FLOAT -> CodeBlock.of("memory().get$L($L)", accessor(field), at);
            case STRUCT -> CodeBlock.of("read($L, $L)", at, value);
            default ->
                CodeBlock.of(
                        borrowed
                                ? "$1T.keptOrReplaced($2L, new $3T(), memory().getLong($4L))"
                                : "$1T.found($2L == null ? new $3T() : $2L, memory().getLong($4L))",
                        Names.HANDLE_LOOKUP,
                        value,
                        JavaTypes.element(field.type()),
                        at);
        };
    }

    private static String guard(Field field) {
        return field.when() == null ? "" : "if (value." + field.when() + ") ";
    }

    private static String accessor(Field field) {
        return Names.capitalised(JavaTypes.element(field.type()).toString());
    }

    private static CodeBlock address(Struct struct, Field field) {
        return CodeBlock.of("address + $T.$L", Names.layout(struct), field.name());
    }
}
