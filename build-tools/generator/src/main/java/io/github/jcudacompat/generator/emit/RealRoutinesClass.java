package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.RealRoutine;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the class through which the facade calls a routine in either real precision. */
final class RealRoutinesClass {
    private RealRoutinesClass() {}

    static JavaFile of(Library library) {
        ClassName name = Names.api(library).peerClass("RealRoutines");
        TypeSpec.Builder type = TypeSpec.recordBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("The routines of one handle, in single or else in double precision.\n")
                .addJavadoc("The check is given the name and the status of each function that is called.\n")
                .recordConstructor(MethodSpec.constructorBuilder()
                        .addParameter(Names.api(library), "api")
                        .addParameter(long.class, "handle")
                        .addParameter(boolean.class, "single")
                        .addParameter(ParameterizedTypeName.get(ObjIntConsumer.class, String.class), "check")
                        .build());
        library.realRoutines().forEach(routine -> type.addMethod(method(routine)));
        return Specs.file(name, type).build();
    }

    private static MethodSpec method(RealRoutine routine) {
        List<Parameter> parameters = routine.single().parameters();
        MethodSpec.Builder method = MethodSpec.methodBuilder(routine.name()).addModifiers(Modifier.PUBLIC);
        parameters.stream().skip(1).forEach(each -> method.addParameter(JavaTypes.cType(each), each.name()));
        return method.beginControlFlow("if (single)")
                .addStatement(call(routine.single()))
                .nextControlFlow("else")
                .addStatement(call(routine.wide()))
                .endControlFlow()
                .build();
    }

    private static CodeBlock call(Function function) {
        String method = function.requireLink().method();
        return CodeBlock.of(
                "check.accept($S, api.$L($L))",
                method.replace("_v2", "").replace("_64", ""),
                method,
                function.parameters().stream().map(Parameter::name).collect(Collectors.joining(", ")));
    }
}
