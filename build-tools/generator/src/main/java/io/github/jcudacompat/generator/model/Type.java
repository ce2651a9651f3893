package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a parameter or a field.
 *
 * @param named the legacy class, for the kinds that have one and for a subclass of {@code Pointer}
 * @param struct the layout, for a struct
 * @param extent what stood in square brackets, as a Java expression: elements of an array, or bytes behind a pointer
 * @param exact whether an array must have just that many elements, and not only as many
 * @param keepsStream whether it is a handle whose work on the device goes to a stream that it was given earlier
 */
public record Type(
        Kind kind,
        @Nullable ClassName named,
        @Nullable Struct struct,
        @Nullable String extent,
        boolean exact,
        boolean keepsStream,
        @Nullable Converter converter) {

    public Type(Kind kind, @Nullable ClassName named, @Nullable Struct struct) {
        this(kind, named, struct, null, false, false, null);
    }

    public ClassName requireNamed() {
        return Objects.requireNonNull(named);
    }

    public Converter requireConverter() {
        return Objects.requireNonNull(converter);
    }

    public Struct requireStruct() {
        return Objects.requireNonNull(struct);
    }

    /** Whether Java sees an array of {@link #extent} elements. */
    public boolean isArray() {
        return extent != null && (kind.isNumber() || kind.isComplex() || kind.isNamed() || kind == Kind.STRINGS);
    }
}
