package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a parameter or a field.
 *
 * @param named the legacy class, for the kinds that have one
 * @param struct the layout, for a struct
 * @param extent what stood in square brackets, as a Java expression: elements of an array, or bytes behind a pointer
 */
public record Type(
        Kind kind,
        @Nullable ClassName named,
        @Nullable Struct struct,
        @Nullable String extent) {
    public static Type of(Kind kind) {
        return new Type(kind, null, null, null);
    }

    public Type withExtent(@Nullable String newExtent) {
        return new Type(kind, named, struct, newExtent);
    }

    public ClassName requireNamed() {
        return Objects.requireNonNull(named);
    }

    public Struct requireStruct() {
        return Objects.requireNonNull(struct);
    }

    /** Whether Java sees an array of {@link #extent} elements. */
    public boolean isArray() {
        return extent != null && (kind.isNumber() || kind == Kind.HANDLE);
    }
}
