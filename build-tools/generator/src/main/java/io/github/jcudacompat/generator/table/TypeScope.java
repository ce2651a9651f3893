package io.github.jcudacompat.generator.table;

import com.palantir.javapoet.ClassName;
import io.github.jcudacompat.generator.model.Converter;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.generator.model.Type;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that rows may name: the built-in kinds, and the classes declared so far. */
final class TypeScope {
    private static final Pattern TYPE = Pattern.compile("(\\w+)(?:<(\\w+)>)?(?:\\[(=)?(.+)])?");

    private final Map<String, Type> types = new HashMap<>();

    TypeScope() {
        for (Kind kind : Kind.values()) {
            if (!kind.isNamed() && kind != Kind.CONVERTED) {
                types.put(kind.name().toLowerCase(Locale.ROOT), new Type(kind, null, null));
            }
        }
    }

    void declare(Kind kind, ClassName name) {
        types.put(name.simpleName(), new Type(kind, name, null));
    }

    void declareHandle(Kind kind, ClassName name, boolean keepsStream) {
        types.put(name.simpleName(), new Type(kind, name, null, null, false, keepsStream, null));
    }

    void declare(String name, Converter converter) {
        types.put(name, new Type(Kind.CONVERTED, null, null, null, false, false, converter));
    }

    void declare(Struct struct) {
        types.put(struct.type().simpleName(), new Type(Kind.STRUCT, struct.type(), struct));
    }

    /** Resolves {@code name}, with {@code <JavaClass>} and {@code [extent]} or {@code [=extent]} after it. */
    Type resolve(Row row, String text) {
        Matcher matcher = TYPE.matcher(text);
        Type type = matcher.matches() ? types.get(matcher.group(1)) : null;
        if (type == null) {
            throw row.error("unknown type " + text);
        }
        ClassName named = (matcher.group(2) == null ? type : resolve(row, matcher.group(2))).named();
        return new Type(
                type.kind(),
                named,
                type.struct(),
                matcher.group(4),
                matcher.group(3) != null,
                type.keepsStream(),
                type.converter());
    }

    /** Splits a qualified name by hand, since most legacy classes start with a lower-case letter. */
    static ClassName className(String qualified) {
        int dot = qualified.lastIndexOf('.');
        return ClassName.get(qualified.substring(0, Math.max(dot, 0)), qualified.substring(dot + 1));
    }
}
