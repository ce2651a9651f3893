package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the implementation of a C-level interface that calls NVIDIA's library. */
final class BindingClass {
    private BindingClass() {}

    static JavaFile of(Library library) {
        ClassName name = Names.binding(library);
        List<Function> functions = library.linked();
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addJavadoc("Calls NVIDIA's library, linking each function on first use.\n")
                .addModifiers(Modifier.PUBLIC)
                .addSuperinterface(Names.api(library))
                .addField(
                        FieldSpec.builder(int.class, "FUNCTION_COUNT", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                                .initializer("$L", functions.size())
                                .build())
                .addField(Names.LAZY_FUNCTIONS, "functions", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addParameter(Names.LAZY_FUNCTIONS, "functions")
                        .addStatement("this.functions = functions")
                        .build());
        for (int index = 0; index < functions.size(); index++) {
            type.addMethod(method(functions.get(index), index));
        }
        return Specs.file(name, type).build();
    }

    private static MethodSpec method(Function function, int index) {
        MethodSpec.Builder method = JavaTypes.cMethod(function);
        if (ApiInterface.presents(function)) {
            method.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
        }
        Function.Link link = function.requireLink();
        CodeBlock.Builder symbol = CodeBlock.builder();
        link.otherSymbols().forEach((major, other) -> symbol.add("functions.major() == $L ? $S : ", major, other));
        symbol.add("$S", link.symbol());
        String arguments =
                method.build().parameters().stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
        TypeName result = JavaTypes.cResult(function);
        return method.addStatement(
                        "$T linked = functions.get($L, $L,$W$S)",
                        MethodHandle.class,
                        index,
                        symbol.build(),
                        signature(function))
                .beginControlFlow("try")
                .addStatement(
                        "$Llinked.invokeExact($L)",
                        result.equals(TypeName.VOID) ? "" : "return (" + result + ") ",
                        arguments)
                .nextControlFlow("catch (Throwable thrown)")
                .addStatement("throw $T.of(thrown)", Names.UNCHECKED)
                .endControlFlow()
                .build();
    }

    private static String signature(Function function) {
        Object result = function.returnsComplex()
                ? Objects.requireNonNull(function.result()).kind()
                : JavaTypes.cResult(function);
        return function.parameters().stream()
                .map(BindingClass::linkerType)
                .collect(Collectors.joining(",", result + "(", ")"))
                .toLowerCase(Locale.ROOT);
    }

    private static String linkerType(Parameter parameter) {
        if (parameter.passing() == Parameter.Passing.VALUE) {
            return "struct" + parameter.type().requireStruct().bytes();
        }
        return (parameter.kind().isComplex() ? parameter.kind() : JavaTypes.cType(parameter)).toString();
    }
}
