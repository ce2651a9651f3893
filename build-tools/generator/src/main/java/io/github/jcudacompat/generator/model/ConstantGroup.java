package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of {@code int} constants.
 *
 * @param loose whether the constants belong to an entry class such as {@code JCuda} and have no class of their own
 */
public record ConstantGroup(ClassName type, String doc, boolean loose, boolean deprecated, List<Constant> constants) {
    /**
     * One constant.
     *
     * @param literal the value as the table spells it
     * @param printed what {@code stringFor} gives for it, or null if {@code stringFor} passes it over
     * @param handle the handle class, for the few constants that are handles and not numbers
     */
    public record Constant(
            String name,
            String literal,
            @Nullable String printed,
            @Nullable ClassName handle,
            boolean deprecated) {}
}
