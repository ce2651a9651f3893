package io.github.jcudacompat.generator.model;

/**
 * The two real members of a family, which the facade calls by one name.
 *
 * @param wide the one in double precision
 */
public record RealRoutine(String name, Function single, Function wide) {}
