package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of {@code int} constants.
 *
 * @param loose whether the constants belong to an entry class such as {@code JCuda} and have no class of their own
 * @param joined whether {@code stringFor} joins the names of the bits that are set
 * @param invalid the class that {@code stringFor} names for an unknown value
 * @param numbered whether it prints that value too
 */
public record ConstantGroup(
        ClassName type,
        String doc,
        boolean loose,
        boolean joined,
        String invalid,
        boolean numbered,
        boolean deprecated,
        List<Constant> constants) {

    /**
     * One constant.
     *
     * @param literal the value as the table spells it
     * @param printed what {@code stringFor} gives for it, or null if {@code stringFor} passes it over
     * @param always whether a joined text has it whatever the value
     * @param handle the type, for the few constants that are handles and not numbers
     * @param assignable whether it lacks {@code final}
     */
    public record Constant(
            String name,
            String literal,
            @Nullable String printed,
            boolean always,
            @Nullable Type handle,
            boolean assignable,
            boolean deprecated) {

        public boolean isZero() {
            return literal.equals("0");
        }
    }
}
