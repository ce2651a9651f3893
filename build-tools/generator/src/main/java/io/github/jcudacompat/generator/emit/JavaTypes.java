package io.github.jcudacompat.generator.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.github.jcudacompat.generator.model.Field;
import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;

/** How the table's types look in Java, in the legacy API and at the C level. */
final class JavaTypes {
    private JavaTypes() {}

    /** The legacy type of one value. */
    static TypeName element(Type type) {
        return switch (type.kind()) {
            case BYTE -> TypeName.BYTE;
            case INT -> TypeName.INT;
            case LONG, LOCATION -> TypeName.LONG;
            case FLOAT -> TypeName.FLOAT;
            case DOUBLE -> TypeName.DOUBLE;
            case STRING -> ClassName.get(String.class);
            case OBJECT -> ClassName.OBJECT;
            case LONG_SCALAR -> ArrayTypeName.of(TypeName.LONG);
            case HOSTS -> ArrayTypeName.of(Names.POINTER);
            case HANDLE, STRUCT, CALLBACK -> type.requireNamed();
            case DEVICE, ADDRESS, RAW, LASTING, PINNED, HOST, SCALAR, SOURCE, TARGET -> Names.POINTER;
        };
    }

    static TypeName legacy(Parameter parameter) {
        Kind kind = parameter.kind();
        // An output that cannot be changed in place comes back in element 0 of an array.
        boolean immutable = kind.isNumber() || kind == Kind.STRING || kind == Kind.CALLBACK;
        TypeName element = element(parameter.type());
        TypeName type =
                parameter.type().isArray() || (parameter.isOut() && immutable) ? ArrayTypeName.of(element) : element;
        return parameter.nullable() ? type.annotated(Specs.NULLABLE) : type;
    }

    static TypeName legacy(Field field) {
        if (field.type().kind() == Kind.STRING) {
            return ArrayTypeName.of(TypeName.BYTE);
        }
        TypeName element = element(field.type());
        TypeName type = field.type().isArray() ? ArrayTypeName.of(element) : element;
        return "null".equals(field.initial()) ? type.annotated(Specs.NULLABLE) : type;
    }

    /** The method of the C-level interface, where everything but a plain number is an address. */
    static MethodSpec.Builder cMethod(Function function) {
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(function.requireLink().method()).returns(cResult(function));
        function.parameters().forEach(parameter -> method.addParameter(cType(parameter), parameter.name()));
        return method;
    }

    static TypeName cType(Parameter parameter) {
        return parameter.isPlain() ? element(parameter.type()) : TypeName.LONG;
    }

    static TypeName cResult(Function function) {
        Type result = function.result();
        if (result == null) {
            return TypeName.INT;
        }
        return result.kind().isNumber() ? element(result) : TypeName.LONG;
    }
}
