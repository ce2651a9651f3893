package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes one method of a legacy entry class. */
final class EntryMethod {
    private final Library library;
    private final Library.Legacy legacy;
    private final Function function;
    private final MethodSpec.Builder method;

    private EntryMethod(Library library, Library.Legacy legacy, Function function) {
        this.library = library;
        this.legacy = legacy;
        this.function = function;
        this.method = MethodSpec.methodBuilder(function.name());
    }

    static MethodSpec of(Library library, Library.Legacy legacy, Function function) {
        EntryMethod entry = new EntryMethod(library, legacy, function);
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
        if (function.body() instanceof Function.Retired retired) {
            return "Returns the status for \"not supported\": " + retired.reason() + ".";
        }
        return function.body() instanceof Function.Unsupported
                ? "Not supported."
                : "Calls {@code " + function.name() + "}.";
    }

    private void addBody() {
        Function.Body body = function.body();
        method.addCode(Specs.origin(function.place()));
        if (body instanceof Function.Unsupported unsupported) {
            method.addJavadoc("\n@throws UnsupportedOperationException always: $L\n", unsupported.reason())
                    .addStatement(
                            "throw new UnsupportedOperationException($S)",
                            function.name() + ": " + unsupported.reason());
            return;
        }
        method.addStatement("String function = $S", function.name());
        if (body instanceof Function.Retired retired) {
            method.addStatement(
                    "return SETTINGS.refuse(function, $T.INSTANCE.statusOf($T.NOT_SUPPORTED),$W$S)",
                    library.description(),
                    Names.FAILURE,
                    retired.reason());
            return;
        }
        for (Parameter parameter : function.parameters()) {
            if (!parameter.isPrimitive() && !parameter.nullable()) {
                method.addStatement("$1T.require(function, $2S, $2L)", Names.POINTER_ARGUMENTS, parameter.name());
            }
        }
        method.addStatement("SETTINGS.trace(function)");
        if (body instanceof Function.Alias alias) {
            method.addCode(returning(CodeBlock.of("$L", alias.expression())));
            return;
        }
        CodeBlock unlocked = body instanceof Function.Manual manual
                ? forwarding(manual)
                : new MarshalledCall(library, legacy, function).code();
        CodeBlock call = streamOfWork().map(stream -> locking(stream, unlocked)).orElse(unlocked);
        if (mayBeRejected()) {
            method.beginControlFlow("try")
                    .addCode(call)
                    .nextControlFlow("catch ($T rejected)", Names.REJECTED_ARGUMENT)
                    .addStatement(
                            "return SETTINGS.check(function, rejected.toStatus($T.INSTANCE))", library.description())
                    .endControlFlow();
        } else {
            method.addCode(call);
        }
    }

    /** The stream that it enqueues work on, if it does. The copy path takes its locks itself. */
    private Optional<CodeBlock> streamOfWork() {
        if (function.enqueues() && legacy.routineStream() == null) {
            return function.parameters().stream()
                    .filter(Parameter::isStream)
                    .map(stream -> CodeBlock.of("$T.handle($L)", Names.POINTER_ARGUMENTS, stream.name()))
                    .findFirst()
                    .or(() -> Optional.of(CodeBlock.of("0")));
        }
        return Optional.ofNullable(legacy.routineStream())
                .filter(expression -> function.isRoutine() || function.enqueues())
                .map(expression -> CodeBlock.of("$L", expression));
    }

    private static CodeBlock locking(CodeBlock stream, CodeBlock call) {
        return CodeBlock.builder()
                .addStatement("$1T lock = $1T.shared($2L)", Names.STREAM_LOCK, stream)
                .beginControlFlow("try")
                .add(call)
                .nextControlFlow("finally")
                .addStatement("lock.release()")
                .endControlFlow()
                .build();
    }

    /** Without a status to turn it into, a rejected argument stays an exception. */
    private boolean mayBeRejected() {
        return function.result() == null
                && !function.parameters().stream()
                        .allMatch(parameter -> parameter.kind().isNumber());
    }

    private CodeBlock forwarding(Function.Manual manual) {
        CodeBlock call = CodeBlock.of(
                "$L.$L($L)",
                manual.className(),
                function.name(),
                Specs.wrapped(function.parameters().stream().map(Parameter::name)));
        return function.result() != null
                ? returning(call)
                : CodeBlock.builder()
                        .addStatement("int status = $L", call)
                        .add(MarshalledCall.checkedStatus(legacy, function))
                        .build();
    }

    private CodeBlock returning(CodeBlock value) {
        Type result = function.result();
        return CodeBlock.builder()
                .addStatement(result != null && result.kind() == Kind.VOID ? "$L" : "return $L", value)
                .build();
    }
}
