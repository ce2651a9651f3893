package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes one method of a legacy entry class. */
final class EntryMethod {
    private static final Set<String> STREAM_CLASSES = Set.of("cudaStream_t", "CUstream");

    private final Library library;
    private final Function function;
    private final MethodSpec.Builder method;

    private EntryMethod(Library library, Function function) {
        this.library = library;
        this.function = function;
        this.method = MethodSpec.methodBuilder(function.name());
    }

    static MethodSpec of(Library library, Function function) {
        EntryMethod entry = new EntryMethod(library, function);
        entry.addSignature();
        entry.addBody();
        return entry.method.build();
    }

    private void addSignature() {
        Type result = function.result();
        method.addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addAnnotations(Specs.deprecatedIf(function.deprecated()))
                .returns(result == null ? TypeName.INT : JavaTypes.element(result))
                .addJavadoc("$L\n", function.doc().isEmpty() ? defaultDoc() : function.doc());
        function.parameters().forEach(parameter -> method.addParameter(JavaTypes.legacy(parameter), parameter.name()));
    }

    private String defaultDoc() {
        return function.body() instanceof Function.Unsupported
                ? "Not supported."
                : "Calls {@code " + function.name() + "}.";
    }

    private void addBody() {
        Function.Body body = function.body();
        if (body instanceof Function.Unsupported unsupported) {
            method.addJavadoc("\n@throws UnsupportedOperationException always: $L\n", unsupported.reason())
                    .addStatement(
                            "throw new UnsupportedOperationException($S)",
                            function.name() + ": " + unsupported.reason());
            return;
        }
        method.addStatement("String function = $S", function.name());
        for (Parameter parameter : function.parameters()) {
            if (!parameter.isPlain() && !parameter.nullable()) {
                method.addStatement("$1T.require(function, $2S, $2L)", Names.ARGUMENTS, parameter.name());
            }
        }
        method.addStatement("SWITCHES.trace(function)");
        if (body instanceof Function.Alias alias) {
            method.addStatement("return $L", alias.expression());
        } else if (body instanceof Function.Manual manual) {
            List<String> arguments =
                    function.parameters().stream().map(Parameter::name).toList();
            method.addStatement("int status = $L.$L($L)", manual.className(), function.name(), wrapped(arguments))
                    .addStatement("return SWITCHES.check(function, status)");
        } else {
            addMarshalledCall();
        }
    }

    private void addMarshalledCall() {
        List<Marshalling> steps = function.parameters().stream()
                .map(parameter -> Marshalling.of(library, function, parameter))
                .toList();
        boolean framed = steps.stream().anyMatch(Marshalling::usesFrame);
        if (framed) {
            method.beginControlFlow("try ($1T frame = $1T.open())", Names.FRAME);
        }
        steps.forEach(step -> method.addCode(step.before()));
        CodeBlock call = CodeBlock.of(
                "$L.get().$L($L)",
                Names.slot(library),
                function.requireLink().method(),
                wrapped(function.parameters().stream()
                        .map(Marshalling::argument)
                        .toList()));
        Type result = function.result();
        if (result == null) {
            method.addStatement(
                    "int status = $L",
                    function.body() instanceof Function.Copying copying ? copy(copying, call) : call);
            steps.forEach(step -> method.addCode(step.after()));
            method.addStatement("return SWITCHES.check(function, status)");
        } else if (result.kind() == Kind.STRING) {
            method.addStatement("return $T.read($L)", Names.C_STRINGS, call);
        } else {
            method.addStatement("return $L", call);
        }
        if (framed) {
            method.endControlFlow();
        }
    }

    private CodeBlock copy(Function.Copying copying, CodeBlock call) {
        CodeBlock.Builder copy = CodeBlock.builder().add("new $T(function, $L)", Names.COPY, copying.geometry());
        String target = "noTarget";
        String source = "noSource";
        for (Parameter parameter : function.parameters()) {
            ClassName named = parameter.type().named();
            if (parameter.kind() == Kind.TARGET) {
                copy.add("\n.to($1S, $1L)", parameter.name());
                target = Marshalling.argument(parameter);
            } else if (parameter.kind() == Kind.SOURCE) {
                copy.add("\n.from($1S, $1L)", parameter.name());
                source = Marshalling.argument(parameter);
            } else if (named != null && STREAM_CLASSES.contains(named.simpleName())) {
                copy.add("\n.on($L)", Marshalling.argument(parameter));
            }
        }
        return copy.add("\n.run(($L, $L) -> $L)", target, source, call).build();
    }

    private static CodeBlock wrapped(List<String> arguments) {
        return arguments.stream().map(name -> CodeBlock.of("$L", name)).collect(CodeBlock.joining(",$W"));
    }
}
