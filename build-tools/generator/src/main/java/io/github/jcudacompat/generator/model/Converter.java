package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.TypeName;

/**
 * A type of parameter that one library's own class takes to C.
 *
 * @param className that class, which is a helper of the table or lies beside the entry class
 * @param java the type of the legacy method's parameter
 * @param isInt whether C takes an input as an {@code int}, and not as an address
 */
public record Converter(String className, TypeName java, boolean isInt) {}
