package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.jcudacompat.generator.model.Handle;
import javax.lang.model.element.Modifier;

/** Writes the legacy class of an opaque handle. */
final class HandleClass {
    private HandleClass() {}

    static JavaFile of(Handle handle) {
        TypeSpec.Builder type = Specs.publicClass(handle.type(), handle.doc())
                .addAnnotations(Specs.deprecatedIf(handle.deprecated()))
                .superclass(Names.NATIVE_POINTER_OBJECT)
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("Makes a null handle, for a CUDA call to fill in.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .build());
        ClassName twin = handle.twin();
        if (twin != null) {
            type.addMethod(MethodSpec.constructorBuilder()
                    .addJavadoc("Refers to the same object as the other API's handle.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .addParameter(twin, "other")
                    // Otherwise verifying either twin loads the other, and neither could be defined before an old copy.
                    .addStatement("super(($T) (Object) other)", Names.NATIVE_POINTER_OBJECT)
                    .build());
        }
        addConstMembers(handle, type);
        String start = handle.type().simpleName() + "[nativePointer=" + (handle.decimal() ? "" : "0x");
        String value = handle.decimal() ? "getNativePointer()" : "Long.toHexString(getNativePointer())";
        type.addMethod(Specs.toStringMethod()
                .addStatement("return $S + $L + $S", start, value, "]")
                .build());
        return Specs.file(handle.type(), type).build();
    }

    private static void addConstMembers(Handle handle, TypeSpec.Builder type) {
        if (handle.mutable() != null) {
            type.addMethod(MethodSpec.constructorBuilder()
                    .addParameter(handle.mutable(), "other")
                    .addStatement("super(other)")
                    .build());
        }
        if (handle.readOnly() != null) {
            type.addMethod(MethodSpec.methodBuilder("asConst")
                    .addJavadoc("Returns a read-only handle of the same object.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .returns(handle.readOnly())
                    .addStatement("return new $T(this)", handle.readOnly())
                    .build());
        }
    }
}
