package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import org.jspecify.annotations.Nullable;

/**
 * A class that wraps an opaque C handle.
 *
 * @param twin the other API's class for the same handle, which a constructor converts from
 * @param mutable the class whose {@code asConst} gives one of these
 * @param readOnly the class that its own {@code asConst} gives
 * @param decimal whether {@code toString} prints the handle in decimal
 */
public record Handle(
        ClassName type,
        String doc,
        @Nullable ClassName twin,
        @Nullable ClassName mutable,
        @Nullable ClassName readOnly,
        boolean decimal,
        boolean deprecated) {}
