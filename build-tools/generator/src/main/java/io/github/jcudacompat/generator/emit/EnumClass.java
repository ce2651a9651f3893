package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.FacadeEnum;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes an enum of the facade, with its conversions from and to the legacy numbers. */
final class EnumClass {
    private EnumClass() {}

    static JavaFile of(FacadeEnum facade) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(facade.type())
                .addModifiers(Modifier.PUBLIC)
                .addAnnotations(Specs.deprecatedIf(facade.deprecated()))
                .addJavadoc("$L\n", facade.doc())
                .addField(int.class, "value", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(int.class, "value")
                        .addStatement("this.value = value")
                        .build())
                .addMethod(MethodSpec.methodBuilder("value")
                        .addJavadoc("Returns the number that CUDA and the legacy API have for it.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(int.class)
                        .addStatement("return value")
                        .build())
                .addMethod(lookup(facade));
        for (FacadeEnum.Member member : facade.members()) {
            type.addEnumConstant(
                    member.name(),
                    TypeSpec.anonymousClassBuilder("$L", member.legacy().literal())
                            .addJavadoc(
                                    "{@link $L#$L}.\n",
                                    facade.legacy().canonicalName(),
                                    member.legacy().name())
                            .addAnnotations(Specs.deprecatedIf(member.legacy().deprecated()))
                            .build());
        }
        if (facade.flags()) {
            type.addMethods(maskConversions(facade.type()));
        }
        facade.mask()
                .ifPresent(mask -> type.addField(
                        FieldSpec.builder(int.class, "MASK", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                                .addJavadoc("The bits that this takes up in a number that also holds flags.\n")
                                .initializer("$L", mask)
                                .build()));
        return Specs.file(facade.type(), type).build();
    }

    private static MethodSpec lookup(FacadeEnum facade) {
        CodeBlock.Builder cases =
                CodeBlock.builder().add("return switch (value) {\n").indent();
        facade.members()
                .forEach(member -> cases.add("case $L -> $L;\n", member.legacy().literal(), member.name()));
        cases.add("default -> throw $T.unknown($T.class, value);\n", Names.ENUMS, facade.type());
        return conversion("of", "Returns the constant with this number.", facade.type())
                .addJavadoc("\n@throws IllegalArgumentException if there is none\n")
                .addParameter(int.class, "value")
                .addCode(cases.unindent().add("};\n").build())
                .build();
    }

    private static List<MethodSpec> maskConversions(ClassName type) {
        return List.of(
                conversion("toMask", "Returns the legacy mask of these flags, which is 0 for none.", TypeName.INT)
                        .addParameter(ParameterizedTypeName.get(ClassName.get(Set.class), type), "flags")
                        .addStatement("return $T.toMask(flags, $T::value)", Names.ENUMS, type)
                        .build(),
                conversion(
                                "fromMask",
                                "Returns the flags in a legacy mask.",
                                ParameterizedTypeName.get(ClassName.get(EnumSet.class), type))
                        .addJavadoc("\n@throws IllegalArgumentException if it has a bit that is none of them\n")
                        .addParameter(int.class, "mask")
                        .addStatement("return $1T.fromMask($2T.class, mask, $2T::value)", Names.ENUMS, type)
                        .build());
    }

    private static MethodSpec.Builder conversion(String name, String doc, TypeName result) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc("$L\n", doc)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(result);
    }
}
