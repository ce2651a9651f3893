package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import org.jspecify.annotations.Nullable;

/**
 * A field of a struct.
 *
 * @param member the path of the member in C, or null if only the Java class has the field
 * @param when the Java condition under which this arm of a union is in use
 * @param initial the Java expression that it starts with, if that is not zero or a blank object
 * @param hidden whether it is left out of the public API
 */
public record Field(
        String name,
        Type type,
        @Nullable String member,
        Majors majors,
        @Nullable String when,
        @Nullable String initial,
        Printing printing,
        boolean hidden,
        boolean deprecated) {

    /**
     * How {@code toString} shows the field.
     *
     * @param times how often it appears: never, once, or for one of upstream's oddities twice
     * @param constants the class whose {@code stringFor} names the value
     */
    public record Printing(
            String label, int times, @Nullable ClassName constants) {}

    /** The number of elements; 1 unless the field is an array. */
    public int length() {
        String extent = type.extent();
        return extent == null ? 1 : Integer.parseInt(extent);
    }

    public int bytes() {
        return type.kind() == Kind.STRUCT ? type.requireStruct().bytes() : length() * alignment();
    }

    int alignment() {
        return switch (type.kind()) {
            case BYTE, STRING -> 1;
            case INT, FLOAT -> 4;
            case STRUCT -> type.requireStruct().alignment();
            default -> 8;
        };
    }
}
